import * as z from "zod/mini";
import { parseJson } from "../util/foreign-json.js";

// The parts of `terraform show -json` that matter here.

const values = z.nullish(z.record(z.string(), z.unknown()));

const resourceChange = z.object({
  address: z.string(),
  mode: z.string(),
  type: z.string(),
  name: z.string(),
  index: z.optional(z.unknown()),
  provider_name: z.string(),
  deposed: z.optional(z.string()),
  action_reason: z.optional(z.string()),
  change: z.object({
    actions: z.array(z.string()),
    before: values,
    after: values,
    after_unknown: z.optional(z.unknown()),
    replace_paths: z.optional(z.array(z.array(z.unknown()))),
  }),
});

export interface ModuleConfiguration {
  readonly resources?:
    readonly { address: string; expressions?: Record<string, unknown> | undefined }[] | undefined;
  readonly module_calls?: Record<string, { module?: ModuleConfiguration | undefined }> | undefined;
}

const moduleConfiguration: z.ZodMiniType<ModuleConfiguration> = z.lazy(() =>
  z.object({
    resources: z.optional(
      z.array(z.object({ address: z.string(), expressions: z.optional(z.record(z.string(), z.unknown())) })),
    ),
    module_calls: z.optional(z.record(z.string(), z.object({ module: z.optional(moduleConfiguration) }))),
  }),
);

const plan = z.object({
  // A new major version may say in another way that an object is destroyed.
  format_version: z.string().check(z.regex(/^[01]\./)),
  // A state has the same header, and this tells a plan from one.
  planned_values: z.object({}),
  resource_changes: z._default(z.array(resourceChange), []),
  resource_drift: z._default(z.array(resourceChange), []),
  output_changes: z._default(
    z.record(z.string(), z.object({ actions: z.array(z.string()), after: z.optional(z.unknown()) })),
    {},
  ),
  configuration: z.optional(z.object({ root_module: z.optional(moduleConfiguration) })),
  // A plan that covers only a part of the state proves nothing.
  complete: z.optional(z.literal(true)),
  errored: z.optional(z.literal(false)),
});

export type Plan = z.infer<typeof plan>;
export type ResourceChange = z.infer<typeof resourceChange>;

/** Nothing, unless it is a whole plan in a known format. */
export function parsePlan(text: string): Plan | undefined {
  return parseJson(plan, text);
}
