import type { AttributeView } from "../model/attributes/view.js";
import type { Removal } from "./catalogue/catalogue.js";
import type { Rule } from "./rule.js";

/** What has been read in one provider's source. What its program can tell is in the catalogue. */
export interface ProviderTables {
  /** In the order in which they run. */
  readonly rules: readonly Rule[];
  /** For the types that are gone and that no rule can retype. */
  readonly successors?: Readonly<Record<string, Succession>>;
  readonly advice?: readonly ArgumentAdvice[];
}

export interface Succession {
  /** The types that do its work now. With none, the service or feature is retired. */
  readonly types: readonly string[];
  /** A sentence on the way there, if importing into those types isn't all of it. */
  readonly how?: string;
  /** Only where the catalogue doesn't have the provider. */
  readonly removal?: Removal;
}

/**
 * One line of the checklist, for the objects that it applies to. It takes the place of the catalogue's entry for the
 * same argument. Its text may hold names in backticks, and never a value from a state.
 */
export interface ArgumentAdvice {
  /**
   * - `removed`: the argument is gone, or can no longer be set. It applies where the object has a value for it.
   * - `required`: it must now be set.
   * - `default-changed`: it applies where the object has `oldDefault`, which must now be written out.
   * - `empty-to-null`: an empty string or collection no longer means "not set". It applies where the object has no value.
   * - `meaning-changed`: references to the attribute now give something else.
   */
  readonly kind: "removed" | "required" | "default-changed" | "empty-to-null" | "meaning-changed";
  readonly types: readonly string[];
  /** With a star for each list or set, as in `disk.*.size`. */
  readonly path: string;
  readonly since: string;
  /** The argument, block or resource type to use instead. */
  readonly replacement?: string;
  /** As flat attributes spell it. For `removed`, an object that has it is taken not to set the argument. */
  readonly oldDefault?: string;
  /** Whether neglect replaces the object. It then gets a warning too. */
  readonly replaces?: boolean;
  /** Takes the place of the kind's own test. It sees the attributes before any rule, and again on a second run. */
  readonly when?: (attributes: AttributeView) => boolean;
  /** A further sentence. */
  readonly how?: string;
  /** Lines of HCL as `terraform fmt` leaves them, with quoted placeholders such as `"<its name>"` for values. */
  readonly snippet?: readonly string[];
}
