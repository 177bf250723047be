import { structOf, type Built } from "../../json/layout.js";
import {
  boolean,
  entries,
  integer,
  json,
  list,
  nullish,
  slice,
  stamp,
  text,
  texts,
  undecodedText,
} from "../schema.js";
import { remote } from "../v1/schema.js";

const instance = structOf({ id: undecodedText, attributes: slice, meta: slice, tainted: boolean });

const resource = structOf({
  type: text,
  depends_on: texts,
  primary: nullish(instance),
  deposed: list(instance),
  provider: text,
});

const output = structOf({ sensitive: boolean, type: text, value: json });

const module = structOf({
  path: texts,
  outputs: entries(output),
  resources: entries(resource),
  depends_on: texts,
});

/** Previews of Terraform 0.7. */
export const stateV2 = structOf({
  version: json,
  terraform_version: stamp,
  serial: integer,
  lineage: text,
  remote,
  backend: nullish(structOf({ type: text, config: json, hash: json })),
  modules: list(module),
});

export type StateV2 = Built<typeof stateV2>;
export type ModuleV2 = Built<typeof module>;
export type ResourceV2 = Built<typeof resource>;
export type InstanceV2 = Built<typeof instance>;
