import { PLAIN_STRING, structOf, type Built } from "../../json/layout.js";
import { entries, integer, json, list, nullish, slice, text, texts, undecodedText } from "../schema.js";

const instance = structOf({ id: undecodedText, attributes: slice, meta: slice });

const resource = structOf({
  type: text,
  depends_on: texts,
  primary: nullish(instance),
  tainted: list(instance),
  deposed: list(instance),
  provider: text,
});

const module = structOf({
  path: texts,
  outputs: entries(PLAIN_STRING),
  resources: entries(resource),
  depends_on: texts,
});

export const remote = nullish(structOf({ type: text, config: json }));

/** Terraform up to 0.6. */
export const stateV1 = structOf({ version: json, serial: integer, remote, modules: list(module) });

export type StateV1 = Built<typeof stateV1>;
export type ResourceV1 = Built<typeof resource>;
export type InstanceV1 = Built<typeof instance>;
