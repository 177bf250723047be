import type { Harm } from "../../../scripts/sweep/examine.js";
import type { Variant } from "../../../scripts/sweep/subject.js";
import type { Flat, Values } from "../../../scripts/sweep/values.js";
import type { UpgradeOptions } from "../../../src/index.js";

/** Today's provider reads and plans one old object twice: upgraded with the rule, and without it. */
export interface Proof {
  readonly rule: string;
  /** The default is the rule's first type. */
  readonly type?: string;
  /** The sweep's object from this old release. The default variant is `minimal`. */
  readonly madeUp?: { readonly release: string; readonly variant?: Variant };
  /** Flat attributes. With `madeUp`, they are laid over that object, and null takes a key out. */
  readonly old?: Readonly<Record<string, string | null>>;
  /** Typed attributes, for an object that Terraform 0.12 stored. */
  readonly typed?: Values;
  /** The default is that of the made-up object, or else 0. */
  readonly schemaVersion?: number;
  /** Other objects in the state, by type. */
  readonly beside?: Readonly<Record<string, Flat>>;
  readonly options?: UpgradeOptions;
  /** For today's provider, with a list of objects for each block. The default is ported from the old object. */
  readonly configuration?: Values;
  /**
   * What happens without the rule, and not with it. `updated` is a change in place, `misread` is an object that the
   * provider reads as other than `reads`, and `unmanaged` is the lack of the object that `adds` describes,
   * or, with `onlyWarns`, of the attribute `detail` that stood for it.
   */
  readonly harm: Harm | "updated" | "misread" | "unmanaged" | "needs-cloud";
  /** Part of the provider's error, or of the path that is emptied, replaced or updated. */
  readonly detail?: string;
  /** Part of what the provider reads with the rule. */
  readonly reads?: Values;
  /** An object that the rule adds. It must plan without trouble too. */
  readonly adds?: { readonly type: string; readonly configuration?: Values };
  /** For a rule that can only warn: the harm stays, and the rule's warning must foretell it. */
  readonly onlyWarns?: boolean;
  /** For a type whose plan calls the cloud, so that only the provider's reading of the object can be judged. */
  readonly planNeedsCloud?: boolean;
}
