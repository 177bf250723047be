export type {
  FileReport,
  FileStatus,
  Report,
  StateSummary,
  Target,
  UpgradeFailure,
  UpgradeOptions,
  UpgradeResult,
  UpgradeSuccess,
} from "./api.js";
export type { Code } from "./diagnostics/catalogue.js";
export type { Diagnostic } from "./diagnostics/diagnostic.js";
export type { Severity } from "./diagnostics/entry.js";
export { upgrade } from "./library.js";
