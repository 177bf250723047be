import type { Diagnostic } from "../diagnostics/diagnostic.js";

/** The Terraform that will read the result. `1.x` serves 0.13 and later, and OpenTofu. */
export type Target = "0.12" | "1.x";

export interface UpgradeOptions {
  /** The default is `0.12`. */
  readonly target?: Target;
  /** Fail on a warning. */
  readonly strict?: boolean;
  /** New addresses by old ones, such as `{ "module.1st": "module.first" }`. */
  readonly renames?: Readonly<Record<string, string>>;
  /** Give every invalid name a valid one. */
  readonly fixNames?: boolean;
  /** For each resource whose instances name several providers, the one to use. */
  readonly useProviders?: Readonly<Record<string, string>>;
  /** Source addresses by legacy provider name. Like all the options below, it needs the target `1.x`. */
  readonly providerSources?: Readonly<Record<string, string>>;
  /** The versions that will read the result, by provider name. */
  readonly providerVersions?: Readonly<Record<string, string>>;
  /** The contents of a `.terraform.lock.hcl`. */
  readonly lockFile?: string | Uint8Array;
  /** The output of `terraform providers schema -json`. */
  readonly schemas?: string | Uint8Array;
  /** Types in `schemas` to give typed attributes, even though they look like types on the old SDK. */
  readonly expand?: readonly string[];
  /** Leave out legacy data sources. */
  readonly dropDataSources?: boolean;
  /** The IDs of provider rules to turn off. */
  readonly skipRules?: readonly string[];
}

export interface StateSummary {
  readonly format: 1 | 2 | 3 | 4;
  /** Managed objects, deposed ones included. */
  readonly objects: number;
  /** Instances of data sources. */
  readonly dataObjects: number;
  readonly outputs: number;
}

export interface UpgradeSuccess {
  readonly ok: true;
  /** Format 4, as UTF-8. */
  readonly state: Uint8Array;
  /** Whether `state` differs from the input. */
  readonly changed: boolean;
  readonly before: StateSummary;
  readonly after: StateSummary;
  /** Warnings and notes. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface UpgradeFailure {
  readonly ok: false;
  readonly state?: undefined;
  /** At least one is an error. */
  readonly diagnostics: readonly Diagnostic[];
}

export type UpgradeResult = UpgradeSuccess | UpgradeFailure;
