import { parseAllowances, type Allowance } from "../../diagnostics/allowances.js";
import { finding, hasErrors, type Finding, type Outcome } from "../../diagnostics/finding.js";
import type { Renames } from "../../model/names/renames.js";
import { DECLARED_OPTIONS, type Target, type UpgradeOptions } from "../../options/declarations.js";
import { mention, type Spelling } from "../../options/spelling.js";
import { allRules } from "../../providers/knowledge.js";
import { parseProviderChoices, parseRenames, parseRetypes, type ProviderChoice } from "./names.js";
import { parseProviderFacts, type ProviderFacts } from "./providers.js";

/** Options that have been checked and parsed once, for any number of states. */
export interface Settings {
  readonly target: Target;
  readonly strict: boolean;
  readonly allowances: readonly Allowance[];
  readonly retypes: ReadonlyMap<string, string>;
  readonly renames: Renames;
  readonly fixNames: boolean;
  readonly providerChoices: readonly ProviderChoice[];
  readonly providers: ProviderFacts;
  readonly dropDataSources: boolean;
  readonly skippedRules: ReadonlySet<string>;
  readonly spelling: Spelling;
}

export function resolveSettings(options: UpgradeOptions, spelling: Spelling): Outcome<Settings | undefined> {
  const target = options.target ?? "0.12";
  const misplaced = target === "1.x" ? [] : findOptionsFor1x(options);
  if (misplaced.length > 0) return { value: undefined, findings: misplaced };

  const allowances = parseAllowances(options.allow ?? []);
  const retypes = parseRetypes(Object.entries(options.retypes ?? {}));
  const renames = parseRenames(Object.entries(options.renames ?? {}));
  const choices = parseProviderChoices(Object.entries(options.useProviders ?? {}));
  const providers = parseProviderFacts(options);
  const skipped = options.skipRules ?? [];
  const findings = [
    ...allowances.findings,
    ...retypes.findings,
    ...renames.findings,
    ...choices.findings,
    ...providers.findings,
    ...checkRuleIds(skipped),
  ];
  const settings: Settings = {
    target,
    strict: options.strict ?? false,
    allowances: allowances.value,
    retypes: retypes.value,
    renames: renames.value,
    fixNames: options.fixNames ?? false,
    providerChoices: choices.value,
    providers: providers.value,
    dropDataSources: options.dropDataSources ?? false,
    skippedRules: new Set(skipped),
    spelling,
  };
  return { value: hasErrors(findings) ? undefined : settings, findings };
}

function findOptionsFor1x(options: UpgradeOptions): Finding[] {
  return DECLARED_OPTIONS.filter(([name, { kind, needs1x }]) => {
    const value = options[name];
    if (!needs1x || value === undefined) return false;
    return kind === "contents" || value === true || Object.keys(value).length > 0;
  }).map(([name]) =>
    finding(
      "invalid-option",
      mention(name),
      "This option doesn't apply to the target 0.12",
      (spell) => `Add ${spell("target", "1.x")}`,
    ),
  );
}

function checkRuleIds(ids: readonly string[]): Finding[] {
  return ids
    .filter((id) => !allRules().some((rule) => rule.id === id))
    .map((id) =>
      finding(
        "invalid-option",
        mention("skipRules", id),
        "There is no such rule",
        "Take the ID from a report, or from docs/rules.md",
      ),
    );
}
