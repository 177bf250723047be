import { isIdentifier } from "../../model/address/identifier.js";
import { diagnose, flag, type Diagnostic, type Outcome } from "../../diagnostics/diagnostic.js";
import { isSameList } from "../../util/collections.js";
import { formatName, parseName, type Name } from "../../model/names/name.js";
import { Renames, type Rename } from "../../model/names/renames.js";

export interface ProviderChoice {
  readonly resource: Name;
  readonly provider: Name;
}

export function formatRename({ from, to }: Rename): string {
  return flag("--rename", `${formatName(from)}=${formatName(to)}`);
}

export function formatChoice({ resource, provider }: ProviderChoice): string {
  return flag("--use-provider", `${formatName(resource)}=${formatName(provider)}`);
}

export function parseRenames(pairs: readonly (readonly [string, string])[]): Outcome<Renames> {
  const diagnostics: Diagnostic[] = [];
  const parsed = pairs.flatMap(([oldText, newText]) => {
    const from = parseName(oldText);
    const to = parseName(newText);
    if (from && to) return { from, to };
    const forms =
      "Each side is module.NAME, [data.]TYPE.NAME, provider.TYPE[.ALIAS] or output.NAME, after its modules";
    diagnostics.push(
      diagnose("invalid-option", flag("--rename", `${oldText}=${newText}`), "This is no address", forms),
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
    if (problem) diagnostics.push(diagnose("invalid-option", formatRename(rename), ...problem));
  }
  return { value: renames, diagnostics };
}

function problemWith(
  { from, to }: Rename,
  targets: ReadonlyMap<string, string>,
): [string, string] | undefined {
  const changesType = to.kind !== "provider" && to.parts.length === 2 && to.parts[0] !== from.parts[0];
  if (from.kind !== to.kind || (changesType && isIdentifier(from.parts[0] ?? ""))) {
    return ["A rename can't turn one kind or type of thing into another", "Change the name only"];
  }
  if (!to.parts.every(isIdentifier)) {
    return [
      "The new name is not valid",
      "Start it with a letter or _, and go on with letters, digits, _ and -",
    ];
  }
  if (to.kind !== "provider" && !isSameList(from.scope, to.scope)) {
    return [
      "A rename can't move anything to another module",
      "Move it after the upgrade, with a `moved` block",
    ];
  }
  if (targets.has(formatName(to)) || (targets.get(formatName(from)) ?? formatName(to)) !== formatName(to)) {
    return [
      "Another --rename changes one of these names too",
      "Rename each thing once, straight to its final name",
    ];
  }
  return undefined;
}

export function parseProviderChoices(
  pairs: readonly (readonly [string, string])[],
): Outcome<ProviderChoice[]> {
  const diagnostics: Diagnostic[] = [];
  const value = pairs.flatMap(([resourceText, providerText]) => {
    const resource = parseName(resourceText);
    const provider = parseName(providerText);
    if ((resource?.kind === "resource" || resource?.kind === "data") && provider?.kind === "provider") {
      return { resource, provider };
    }
    const option = flag("--use-provider", `${resourceText}=${providerText}`);
    const example = "Give it as in aws_instance.web=provider.aws.west";
    diagnostics.push(diagnose("invalid-option", option, "This is not a resource and a provider", example));
    return [];
  });
  return { value, diagnostics };
}
