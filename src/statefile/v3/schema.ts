import type { FlatAttributes } from "../../model/attributes/flat.js";
import type { Entries } from "../../json/entries.js";
import { stateV2, type InstanceV2, type ModuleV2, type ResourceV2, type StateV2 } from "../v2/schema.js";

/** Terraform 0.7 to 0.11. It has the shape of format 2, but counts maps under `NAME.%`. */
export const stateV3 = stateV2;

// The step from format 2 edits attributes, so here they are not always slices of the input.
type With<T, Fields> = Omit<T, keyof Fields> & Fields;

export type InstanceV3 = With<InstanceV2, { attributes?: FlatAttributes | null }>;
export type ResourceV3 = With<
  ResourceV2,
  { primary?: InstanceV3 | null; deposed?: readonly (InstanceV3 | null)[] | null }
>;
export type ModuleV3 = With<ModuleV2, { resources?: Entries<ResourceV3 | null> | null }>;
export type StateV3 = With<StateV2, { modules?: readonly (ModuleV3 | null)[] | null }>;
