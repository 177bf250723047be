// What people tell the sweep about one provider. A path here is names without indexes, such as `disk.size`.
import type { Flat, Value, Values } from "./values.js";

/** `minimal` has the required arguments, `blocks` also each block with its required arguments, `full` all of them. */
export type Variant = "minimal" | "blocks" | "full";

export interface OldRelease {
  readonly version: string;
  /** Whether it needs Terraform 0.12, which stores typed attributes. */
  readonly isTyped?: boolean;
  /** Takes the place of the subject's. With null, the release is not configured. */
  readonly configuration?: Values | null;
}

export interface MadeUp {
  readonly type: string;
  readonly release: string;
  readonly variant: Variant;
  readonly schemaVersion: number;
}

export interface TypeSamples {
  /** By path: the value of an argument where it is set, or of a computed attribute, such as `id`. */
  readonly values?: Readonly<Record<string, Value>>;
  /** Optional arguments that every variant sets. */
  readonly always?: readonly string[];
  /** Arguments that no variant sets, and computed attributes that stay blank. */
  readonly never?: readonly string[];
  /** The schema versions below the release's own to try. The default is each that no earlier release stored. */
  readonly schemaVersions?: readonly number[];
  /** Edits the typed object to what the old provider stored after it had read the cloud's answer. */
  readonly stored?: (object: Values, madeUp: MadeUp) => void;
  /** Edits the flat attributes, for a shape that the release's schema can't say. */
  readonly storedFlat?: (flat: Flat, madeUp: MadeUp) => void;
  /** Arguments of which a state holds only a hash, so that a real object doesn't tell what its configuration says. */
  readonly hashed?: readonly string[];
  /** Edits the ported configuration, as a user would who follows the provider's upgrade guide. */
  readonly port?: (configuration: Values, old: Values) => void;
}

export interface Subject {
  readonly name: string;
  /** For a provider that is not HashiCorp's. */
  readonly source?: string;
  /** Oldest first. */
  readonly old: readonly OldRelease[];
  readonly today: string;
  /** The `provider` block, with dummy credentials. Each release gets the arguments that it has. */
  readonly configuration: Values;
  readonly wrapper?: readonly string[];
  /** A value for any type, or for each element where the attribute is a collection. */
  readonly guess?: (name: string, type: string) => Value | undefined;
  /** Further strings to try where the old provider refuses a value. */
  readonly candidates?: readonly string[];
  readonly types: Readonly<Record<string, TypeSamples>>;
}
