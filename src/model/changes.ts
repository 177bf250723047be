import type { Outcome } from "../diagnostics/finding.js";

/** Where a provider's source address was found. */
export type SourceOrigin = "option" | "lock-file" | "schemas" | "built-in";

/** One thing that an upgrade did. It holds addresses, names and counts, and never a value from the state. */
export type Change =
  /** The text was not plain UTF-8. */
  | { readonly kind: "re-encoded" }
  | { readonly kind: "converted"; readonly fromFormat: 1 | 2 | 3 }
  /** Objects of format 1's tainted list were kept. */
  | { readonly kind: "rescued"; readonly address: string; readonly count: number }
  | { readonly kind: "renamed"; readonly from: string; readonly to: string }
  | { readonly kind: "provider-chosen"; readonly address: string; readonly provider: string }
  | {
      readonly kind: "source-added";
      readonly provider: string;
      readonly source: string;
      readonly origin: SourceOrigin;
      /** The release that the state is written for. Null stands for the latest. */
      readonly version: string | null;
    }
  | {
      readonly kind: "data-source-dropped";
      readonly address: string;
      readonly reason: "remote-state" | "requested" | "provider-unavailable";
    }
  | {
      readonly kind: "dependency-dropped";
      readonly address: string;
      readonly dependency: string;
      /** With `invalid-name`, it names a resource of the state, and renaming that would have kept it. */
      readonly reason: "invalid" | "invalid-name" | "cycle";
    }
  /** So many objects had their `dependencies` written. */
  | { readonly kind: "dependencies-recorded"; readonly count: number }
  /** So many objects of a type had their flat attributes turned into typed ones. */
  | { readonly kind: "typed"; readonly type: string; readonly count: number }
  | { readonly kind: "attributes-dropped"; readonly address: string; readonly names: readonly string[] }
  /** So many resources lost the field `each`, which Terraform 0.13 did away with. */
  | { readonly kind: "each-removed"; readonly count: number }
  /** A resource moved to another type: through the rule for that move, if there is one. */
  | { readonly kind: "retyped"; readonly from: string; readonly to: string; readonly rule: string | null }
  | { readonly kind: "lineage-added" }
  | RuleChange;

export interface RuleChange {
  readonly kind: "rule";
  readonly id: string;
  readonly type: string;
  readonly address: string;
  readonly summary: string;
  /** An object that the rule added. */
  readonly added?: { readonly type: string; readonly address: string };
  /** The oldest release that can read the result, where the provider's version was only assumed. */
  readonly needsRelease?: string;
  /** Lines that the configuration now needs, with placeholders for values. */
  readonly todo?: readonly string[];
}

/** What a pass gives back: the new value, and what makes it differ from the old one. */
export interface Changed<T> extends Outcome<T> {
  readonly changes: readonly Change[];
}
