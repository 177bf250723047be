import * as z from "zod/mini";
import { entries, integer, json, list, slice, struct, text, texts } from "../schema.js";

// Most states have another format, so these schemas are only built when they are needed.

const instance = z.lazy(() => struct({ id: text, attributes: slice, meta: slice }));

const resource = z.lazy(() =>
  struct({
    type: text,
    depends_on: texts,
    primary: z.nullish(instance),
    tainted: list(instance),
    deposed: list(instance),
    provider: text,
  }),
);

export const remote = z.nullish(struct({ type: text, config: json }));

/** Terraform up to 0.6. */
export const stateV1 = z.lazy(() =>
  struct({
    version: json,
    serial: integer,
    remote,
    modules: list(
      struct({
        path: texts,
        outputs: entries(z.nullable(z.string())),
        resources: entries(z.nullable(resource)),
        depends_on: texts,
      }),
    ),
  }),
);

export type StateV1 = z.infer<typeof stateV1>;
export type ResourceV1 = z.infer<typeof resource>;
export type InstanceV1 = z.infer<typeof instance>;
