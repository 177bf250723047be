export type { Code } from "./diagnostics/codes.js";
export type { Diagnostic } from "./diagnostics/diagnostic.js";
export type { Severity } from "./diagnostics/entry.js";
export type { Change } from "./model/changes.js";
export type { Target, UpgradeOptions } from "./options/declarations.js";
export type { FileReport, FileStatus, Report } from "./run/results.js";
export type { Todo, TodoKind } from "./upgrade/checklist/todo.js";
export type { StateSummary, UpgradeFailure, UpgradeResult, UpgradeSuccess } from "./upgrade/result.js";
export { upgrade } from "./upgrade/upgrade.js";
