import type { AttributeView, Changes } from "../model/attributes/view.js";

/** One object, as a rule sees it. */
export interface Subject {
  readonly type: string;
  /** The resource's name, for the lines of configuration that a rule shows. */
  readonly name: string;
  readonly attributes: AttributeView;
  readonly schemaVersion: number;
  readonly isDeposed: boolean;
  /** Whether the user's provider is at this release or a later one. */
  readonly providerHas: (release: string) => boolean;
  /** Whether the state has an object of this type with this id. */
  readonly stateHolds: (type: string, id: string) => boolean;
}

/** What a rule does to one object: all of it, or none. No text in it may hold a value from the state. */
export interface Repair {
  /** What it does, for the report. With no changes, nothing is reported. */
  readonly summary: string;
  readonly changes: Changes;
  readonly schemaVersion?: number;
  /** Top-level attributes that today's Terraform marks as sensitive in a state. */
  readonly sensitive?: readonly string[];
  /** A new object, which gets the module, name, index and provider of this one. */
  readonly adds?: { readonly type: string; readonly attributes: Changes };
  /** What the configuration needs, with placeholders for values. */
  readonly configuration?: readonly string[];
  /** What is left for the user to do. */
  readonly limit?: { readonly cause: string; readonly remedy: string };
}

export interface Rule {
  readonly id: string;
  /** The types of the official providers that it covers. */
  readonly providers: readonly string[];
  /** The first provider release that needs it. */
  readonly since: string;
  readonly types: readonly string[];
  readonly schemaVersions: readonly number[];
  /** Nothing, for an object that doesn't have the old shape. */
  readonly repair: (subject: Subject) => Repair | undefined;
}

/** For an object that a rule must leave as it is. */
export function beyondRepair(cause: string, remedy: string): Repair {
  return { summary: "", changes: {}, limit: { cause, remedy } };
}
