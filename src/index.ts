export type {
  StateSummary,
  Target,
  UpgradeFailure,
  UpgradeOptions,
  UpgradeResult,
  UpgradeSuccess,
} from "./upgrade/result.js";
export type { FileReport, FileStatus, Report } from "./run/results.js";
export type { Code } from "./diagnostics/codes.js";
export type { Diagnostic } from "./diagnostics/diagnostic.js";
export type { Severity } from "./diagnostics/entry.js";
export { upgrade } from "./upgrade/upgrade.js";
