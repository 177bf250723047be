import * as z from "zod/mini";
import { boolean, entries, integer, json, list, slice, stamp, struct, text, texts } from "../schema.js";
import { remote } from "../v1/schema.js";

const instance = struct({ id: text, attributes: slice, meta: slice, tainted: boolean });

const resource = struct({
  type: text,
  depends_on: texts,
  primary: z.nullish(instance),
  deposed: list(instance),
  provider: text,
});

const output = struct({ sensitive: boolean, type: text, value: json });

const module = struct({
  path: texts,
  outputs: entries(z.nullable(output)),
  resources: entries(z.nullable(resource)),
  depends_on: texts,
});

/** Previews of Terraform 0.7. */
export const stateV2 = struct({
  version: json,
  terraform_version: stamp,
  serial: integer,
  lineage: text,
  remote,
  backend: z.nullish(struct({ type: text, config: json, hash: json })),
  modules: list(module),
});

export type StateV2 = z.infer<typeof stateV2>;
export type ModuleV2 = z.infer<typeof module>;

export type ResourceV2 = z.infer<typeof resource>;
export type InstanceV2 = z.infer<typeof instance>;
