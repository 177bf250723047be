import * as z from "zod/mini";
import type { UpgradeOptions, UpgradeResult } from "./result.js";
import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import { resolveSettings } from "./settings/settings.js";
import { prepareUpgrade } from "./pipeline.js";

const switchedOn = z.optional(z.boolean());
const pairs = z.optional(z.record(z.string(), z.string()));
const names = z.optional(z.array(z.string()));
const contents = z.optional(z.union([z.string(), z.instanceof(Uint8Array)]));

// JavaScript callers have no compiler to catch a misspelt option, and an ignored one gives a wrong state.
const optionsSchema = z.strictObject({
  target: z.optional(z.enum(["0.12", "1.x"])),
  strict: switchedOn,
  renames: pairs,
  fixNames: switchedOn,
  useProviders: pairs,
  providerSources: pairs,
  providerVersions: pairs,
  lockFile: contents,
  schemas: contents,
  expand: names,
  dropDataSources: switchedOn,
  skipRules: names,
} satisfies Record<keyof UpgradeOptions, unknown>);

/**
 * Upgrades a Terraform state of format 1 to 4. It does no I/O, and gives the same bytes for the same input.
 * A bad state or a bad option gives diagnostics, not an exception.
 */
export function upgrade(input: string | Uint8Array, options: UpgradeOptions = {}): UpgradeResult {
  const misshapen = checkOptions(options);
  if (misshapen.length > 0) return { ok: false, diagnostics: misshapen };
  const settings = resolveSettings(options);
  if (!settings.value) return { ok: false, diagnostics: settings.diagnostics };

  const { result, before, diagnostics } = prepareUpgrade(input, settings.value);
  if (!result || !before) return { ok: false, diagnostics };
  const chunks: Buffer[] = [];
  result.write((chunk) => chunks.push(Buffer.from(chunk)));
  return {
    ok: true,
    state: Buffer.concat(chunks),
    changed: result.changed,
    before,
    after: result.after,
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
