import * as z from "zod/mini";
import { diagnose, explain, type Diagnostic } from "../diagnostics/diagnostic.js";
import { DECLARED_OPTIONS, TARGETS, type OptionKind, type UpgradeOptions } from "../options/declarations.js";
import { AS_PROPERTY } from "../options/spelling.js";
import { gather } from "../util/chunks.js";
import { prepareUpgrade } from "./pipeline.js";
import type { UpgradeResult } from "./result.js";
import { resolveSettings } from "./settings/settings.js";

const SCHEMA_BY_KIND: Readonly<Record<OptionKind, z.ZodMiniType>> = {
  target: z.enum(TARGETS),
  switch: z.boolean(),
  list: z.array(z.string()),
  pairs: z.record(z.string(), z.string()),
  contents: z.union([z.string(), z.instanceof(Uint8Array)]),
};

// JavaScript callers have no compiler to catch a misspelt option, and an ignored one gives a wrong state.
const optionsSchema = z.strictObject(
  Object.fromEntries(DECLARED_OPTIONS.map(([name, { kind }]) => [name, z.optional(SCHEMA_BY_KIND[kind])])),
);

/**
 * Upgrades a Terraform state of format 1 to 4. It does no I/O, and gives the same bytes for the same input.
 * A bad state or a bad option gives diagnostics, not an exception.
 */
export function upgrade(input: string | Uint8Array, options: UpgradeOptions = {}): UpgradeResult {
  const misshapen = checkOptions(options);
  if (misshapen.length > 0) return { ok: false, diagnostics: misshapen };
  const { value: settings, findings } = resolveSettings(options, AS_PROPERTY);
  if (!settings) return { ok: false, diagnostics: findings.map((one) => explain(one, AS_PROPERTY)) };

  const { result, before, diagnostics } = prepareUpgrade(input, settings);
  if (!result || !before) return { ok: false, diagnostics };
  const { changed, changes, after } = result;
  return {
    ok: true,
    state: gather(result.write),
    changed,
    changes,
    todo: result.checklist(),
    before,
    after,
    diagnostics,
  };
}

function checkOptions(options: unknown): Diagnostic[] {
  return (z.safeParse(optionsSchema, options).error?.issues ?? []).flatMap((issue) => {
    const remedy = "See the type UpgradeOptions";
    return issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => diagnose("invalid-option", key, "There is no such option", remedy))
      : diagnose("invalid-option", String(issue.path[0] ?? ""), "This option can't have this value", remedy);
  });
}
