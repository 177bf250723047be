import { isIdentifier } from "../../model/address/identifier.js";
import { finding, type Finding, type Outcome } from "../../diagnostics/finding.js";
import { allRules } from "../../providers/knowledge.js";
import { mention, type OptionUse, type Phrase } from "../../options/spelling.js";
import { isSameList } from "../../util/collections.js";
import { formatName, parseName, type Name } from "../../model/names/name.js";
import { Renames, type Rename } from "../../model/names/renames.js";

export interface ProviderChoice {
  readonly resource: Name;
  readonly provider: Name;
}

export function renameOption({ from, to }: Rename): OptionUse {
  return ["renames", formatName(from), formatName(to)];
}

export function choiceOption({ resource, provider }: ProviderChoice): OptionUse {
  return ["useProviders", formatName(resource), formatName(provider)];
}

export function parseRenames(pairs: readonly (readonly [string, string])[]): Outcome<Renames> {
  const findings: Finding[] = [];
  const parsed = pairs.flatMap(([oldText, newText]) => {
    const from = parseName(oldText);
    const to = parseName(newText);
    if (from && to) return { from, to };
    const forms =
      "Each side is module.NAME, [data.]TYPE.NAME, provider.TYPE[.ALIAS] or output.NAME, after its modules";
    findings.push(
      finding("invalid-option", mention("renames", oldText, newText), "This is no address", forms),
    );
    return [];
  });

  const renames = new Renames(parsed);
  const targets = new Map<string, string>();
  for (const { from, to } of renames.all) {
    if (formatName(from) !== formatName(to)) targets.set(formatName(from), formatName(to));
  }
  for (const rename of renames.all) {
    const problem = problemWith(rename, targets);
    if (problem) findings.push(finding("invalid-option", mention(...renameOption(rename)), ...problem));
  }
  return { value: renames, findings };
}

function problemWith(
  { from, to }: Rename,
  targets: ReadonlyMap<string, string>,
): [string, Phrase] | undefined {
  const changesType = to.kind !== "provider" && to.parts.length === 2 && to.parts[0] !== from.parts[0];
  if (from.kind !== to.kind || (changesType && isIdentifier(from.parts[0] ?? ""))) {
    return [
      "A rename can't turn one kind or type of thing into another",
      (spell) => `Change the name only, and a type with ${spell("retypes")}`,
    ];
  }
  if (!to.parts.every(isIdentifier)) {
    return [
      "The new name is not valid",
      "Start it with a letter or _, and go on with letters, digits, _ and -",
    ];
  }
  if (to.kind !== "provider" && !isSameList(from.modules, to.modules)) {
    return [
      "A rename can't move anything to another module",
      "Move it after the upgrade, with a `moved` block",
    ];
  }
  if (targets.has(formatName(to)) || (targets.get(formatName(from)) ?? formatName(to)) !== formatName(to)) {
    return [
      "Another rename changes one of these names too",
      "Rename each thing once, straight to its final name",
    ];
  }
  return undefined;
}

export function parseProviderChoices(
  pairs: readonly (readonly [string, string])[],
): Outcome<ProviderChoice[]> {
  const findings: Finding[] = [];
  const value = pairs.flatMap(([resourceText, providerText]) => {
    const resource = parseName(resourceText);
    const provider = parseName(providerText);
    if ((resource?.kind === "resource" || resource?.kind === "data") && provider?.kind === "provider") {
      return { resource, provider };
    }
    const option = mention("useProviders", resourceText, providerText);
    const example = "Give it as in aws_instance.web=provider.aws.west";
    findings.push(finding("invalid-option", option, "This is not a resource and a provider", example));
    return [];
  });
  return { value, findings };
}

export function parseRetypes(
  pairs: readonly (readonly [string, string])[],
): Outcome<ReadonlyMap<string, string>> {
  const value = new Map(pairs);
  const findings = pairs.flatMap(([from, to]) => {
    const option = mention("retypes", from, to);
    if (!isIdentifier(from) || !isIdentifier(to)) {
      return finding(
        "invalid-option",
        option,
        "This is not a pair of resource types",
        "Give the types alone, without names",
      );
    }
    // A type that has moved to another provider may have kept its name.
    if (from === to && allRules().some(({ types, retype }) => retype?.type === to && types.includes(to))) {
      return [];
    }
    return value.has(to)
      ? finding(
          "invalid-option",
          option,
          "The new type is itself given as an old one",
          "Move each type once, straight to its final one",
        )
      : [];
  });
  return { value, findings };
}
