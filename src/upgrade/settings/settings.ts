import type { Target, UpgradeOptions } from "../result.js";
import { diagnose, flag, hasErrors, type Diagnostic, type Outcome } from "../../diagnostics/diagnostic.js";
import { parseProviderFacts, type ProviderFacts } from "./providers.js";
import { parseProviderChoices, parseRenames, type ProviderChoice } from "./names.js";
import type { Renames } from "../../model/names/renames.js";
import { RULES } from "../../providers/rules.js";
import type { Rule } from "../../providers/rule.js";

/** Options that have been checked and parsed once, for any number of states. */
export interface Settings {
  readonly target: Target;
  readonly strict: boolean;
  readonly renames: Renames;
  readonly fixNames: boolean;
  readonly providerChoices: readonly ProviderChoice[];
  readonly providers: ProviderFacts;
  readonly dropDataSources: boolean;
  readonly rules: readonly Rule[];
}

export function resolveSettings(options: UpgradeOptions): Outcome<Settings | undefined> {
  const target = options.target ?? "0.12";
  const misplaced = target === "1.x" ? [] : findModernOptions(options);
  if (misplaced.length > 0) return { value: undefined, diagnostics: misplaced };

  const renames = parseRenames(Object.entries(options.renames ?? {}));
  const choices = parseProviderChoices(Object.entries(options.useProviders ?? {}));
  const providers = parseProviderFacts(options);
  const skipped = options.skipRules ?? [];
  const diagnostics = [
    ...renames.diagnostics,
    ...choices.diagnostics,
    ...providers.diagnostics,
    ...checkRuleIds(skipped),
  ];
  const settings: Settings = {
    target,
    strict: options.strict ?? false,
    renames: renames.value,
    fixNames: options.fixNames ?? false,
    providerChoices: choices.value,
    providers: providers.value,
    dropDataSources: options.dropDataSources ?? false,
    rules: RULES.filter((rule) => !skipped.includes(rule.id)),
  };
  return { value: hasErrors(diagnostics) ? undefined : settings, diagnostics };
}

function findModernOptions(options: UpgradeOptions): Diagnostic[] {
  const isGiven = {
    "--provider-source": Object.keys(options.providerSources ?? {}).length > 0,
    "--provider-version": Object.keys(options.providerVersions ?? {}).length > 0,
    "--lock-file": options.lockFile !== undefined,
    "--schemas": options.schemas !== undefined,
    "--expand": Boolean(options.expand?.length),
    "--drop-data-sources": options.dropDataSources === true,
    "--skip-rule": Boolean(options.skipRules?.length),
  };
  return Object.entries(isGiven)
    .filter(([, given]) => given)
    .map(([option]) =>
      diagnose("invalid-option", option, "This option doesn't apply to the target 0.12", "Add --target 1.x"),
    );
}

function checkRuleIds(ids: readonly string[]): Diagnostic[] {
  const known = RULES.map((rule) => rule.id);
  return ids
    .filter((id) => !known.includes(id))
    .map((id) =>
      diagnose(
        "invalid-option",
        flag("--skip-rule", id),
        "There is no such rule",
        `The rules are ${known.join(", ")}`,
      ),
    );
}
