import type { NewValues } from "../model/attributes/edit.js";
import type { AttributeView } from "../model/attributes/view.js";
import type { Phrase } from "../options/spelling.js";

export const EVERY_TYPE = "*";

/** One row of a provider's table. It makes all of its change to an object or none, and is safe to run twice. */
export interface Rule {
  /** It starts with the provider's name, and users know it from reports and `--skip-rule`. */
  readonly id: string;
  /** `EVERY_TYPE` among them stands for all the managed types of the provider. */
  readonly types: readonly string[];
  /** The first provider release that needs it. */
  readonly since: string;
  /** The stored schema versions that it is for. The default is any. */
  readonly schemaVersions?: readonly number[];
  /** Whether the object has the old shape. Most verbs tell that by themselves. */
  readonly when?: Condition;
  /** They run in order, and each sees what those before it made. */
  readonly steps: readonly Verb[];
  /** What it does, in the past tense, for reports and the reference page. */
  readonly summary: string;
  /** What happens without it, for the reference page. */
  readonly harm: string;
  /** What the configuration then needs, as lines of HCL with quoted placeholders for values. */
  readonly todo?: readonly string[];
  /**
   * The type that its objects move to, with their references, and the name of that type's provider if it is another.
   * The configuration must move too, so such a rule runs only on request, and a resource stays where it is
   * unless the rule takes all of its objects.
   */
  readonly retype?: { readonly type: string; readonly provider?: string };
}

/** One managed object, as a rule sees it. */
export interface StoredObject {
  readonly type: string;
  /** The resource's name, for the lines of configuration that a rule shows. */
  readonly name: string;
  readonly attributes: AttributeView;
  readonly schemaVersion: number;
  readonly isDeposed: boolean;
  /** The schema version that the user's provider has for the type, if that type refuses flat attributes. */
  readonly frameworkVersion: number | undefined;
  /** Whether the user's provider is at this release or a later one. */
  readonly providerHas: (release: string) => boolean;
  /** Whether the state has an object of this type with this id. */
  readonly stateHolds: (type: string, id: string) => boolean;
  /** The object or data source of a type whose attribute has this text, in any letter case. Nothing, if several differ. */
  readonly stateFind: (type: string, attribute: string, text: string) => AttributeView | undefined;
}

export type Condition = (object: StoredObject) => boolean;

/** One step of a rule: one of the [common verbs](./verbs.ts), or code. Nothing, if it has nothing to do. */
export type Verb = (object: StoredObject) => Edit | undefined;

/** What a step does to one object. No text in it may hold a value from the state. */
export interface Edit {
  readonly values?: NewValues;
  readonly schemaVersion?: number;
  /** Turns flat attributes into typed ones, by the catalogue's types for the object's schema version. */
  readonly isTyped?: boolean;
  /** Top-level attributes that today's Terraform marks as sensitive in a state. */
  readonly sensitive?: readonly string[];
  /** A new object, which gets the module, name, index and provider of this one. */
  readonly adds?: { readonly type: string; readonly attributes: NewValues };
  /** The oldest release that can read the result. For a stamp, the default is the rule's `since`. */
  readonly needsRelease?: string;
  /** These two take the place of the rule's own, where they depend on the object. */
  readonly summary?: string;
  readonly todo?: readonly string[];
  /** Trouble that is left for the user. */
  readonly warning?: { readonly cause: string; readonly remedy: Phrase };
  /** Takes back the earlier steps, and skips the later ones. */
  readonly givesUp?: boolean;
}
