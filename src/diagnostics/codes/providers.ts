import type { Phrase } from "../../options/spelling.js";
import { counted } from "../../util/text.js";
import { error, listedNote, listedWarning, note, warning } from "../entry.js";

function describeRule(rule: string, change: string, release: string | undefined): Phrase {
  if (release === undefined) return `Rule ${rule}: ${change}.`;
  return (spell) =>
    `Rule ${rule}: ${change}. A provider before ${release} can't read the result: to keep one, start again from the backup with ${spell("providerVersions")}.`;
}

export const PROVIDER_CODES = {
  "provider-source": listedNote(
    "Says which source a provider got, and from where",
    (source: string, origin: string) => [
      `The source is ${source}, from ${origin}.`,
      "The configuration's required_providers must name the same one.",
    ],
  ),
  "unknown-provider": error("A provider's source is not known", (flag: string, isLikely: boolean) => [
    "The source of this provider is not known, and `terraform init` runs whatever the address names, so none is guessed.",
    isLikely
      ? `This one is likely, but may be a fork; check it, then add ${flag}`
      : `Look it up, then add ${flag}`,
  ]),
  "ambiguous-provider": error(
    "Several sources have a provider's name",
    (origin: string, flags: readonly string[]) => [
      `More than one source in ${origin} has this provider's name.`,
      `Choose with ${flags.join(" or ")}`,
    ],
  ),
  "provider-version-assumed": listedNote(
    "The state is written for the latest release of a provider in the catalogue",
    (flag: string) => [
      "No version of this provider is given, so the state is written for the latest.",
      `To keep an older one, upgrade the original state, or its backup, with its lock file or with ${flag}`,
    ],
  ),
  "provider-unchecked": listedNote("Nothing is known of how a provider has changed", () => [
    "Nothing is known here of how this provider has changed, so its objects are left to its own migrations.",
    "Read its upgrade guides, and the first plan.",
  ]),
  "module-provider-assumed": note(
    "A module's objects didn't record that they inherited their provider",
    (flag: string) => [
      "The state doesn't say where this provider was configured, so it is taken to be in the module, as Terraform takes it.",
      `That only matters for objects that have left the configuration. If a plan says "Provider configuration not present", add ${flag}`,
    ],
  ),
  "lineage-added": note("A state without a lineage got one, derived from its content", () => [
    "The state had no lineage, so it got one from its content.",
    "With it, Terraform refuses to push this state over an unrelated one.",
  ]),
  "dependency-cycle": warning("A dependency that is part of a cycle is dropped", (on: string) => [
    `The dependency on ${on} is part of a cycle, which Terraform would fail on, so it is dropped.`,
    "Apply once before you remove these resources from the configuration.",
  ]),
  "dependencies-unresolved": note("Counts the dependencies on modules and local values", (count: number) => [
    `${counted(count, "dependency", "dependencies")} on modules or local values can't be resolved from a state alone.`,
    "Run `terraform apply -refresh-only` before you remove resources from the configuration, so that Terraform records them.",
  ]),
  "remote-state-dropped": note("A `terraform_remote_state` entry is dropped", () => [
    "This terraform_remote_state entry is dropped, as Terraform 1.x can't decode its old form.",
    "Nothing is lost: every plan reads it again.",
  ]),
  "data-source-dropped": note(
    "A data source is dropped, on request or as nothing else needs its archived or unknown provider",
    (isRequested: boolean) => [
      isRequested
        ? (spell) => `This data source is dropped, as ${spell("dropDataSources")} asks.`
        : "This data source is dropped, so that `terraform init` doesn't ask for its provider, which is archived or unknown.",
      "The next plan reads it again if the configuration still has it.",
    ],
  ),
  "attribute-dropped": warning("The provider no longer has an attribute", (names: readonly string[]) => [
    `The provider's schema has no place for ${names.join(", ")}, so ${names.length === 1 ? "it is" : "they are"} dropped, as Terraform would do.`,
    "Remove any use from the configuration.",
  ]),
  "attribute-misfit": error(
    "A value doesn't fit its type",
    (name: string, expected: string, isData: boolean) => [
      `The attribute ${name} doesn't fit the provider's schema, which wants ${expected}.`,
      isData
        ? (spell) => `The next plan reads it again, so add ${spell("dropDataSources")}`
        : "Correct it in the state, or check that the provider's source and version are the right ones.",
    ],
  ),
  "schema-version-mismatch": error(
    "The provider can't read an object's schema version",
    (stored: string, current: number, isNewer: boolean) => [
      `The object has schema version ${stored}, and the provider has ${String(current)}` +
        (isNewer ? ": a newer provider wrote it." : ", with no known way from one to the other."),
      isNewer
        ? (spell) =>
            `Use a newer provider, and name it with ${spell("providerVersions")} or ${spell("schemas")}.`
        : (spell) =>
            `Give ${spell("schemas")} from a provider release that has the stored version, or refresh once with the old Terraform and a newer provider.`,
    ],
  ),
  "resource-type-gone": listedWarning(
    "The provider no longer has a resource type. The objects are kept",
    (cause: string, remedy: string) => [`${cause}, so a plan will fail. The objects are kept.`, remedy],
  ),
  retyped: listedNote("A resource moved to another type, through the rule for that move", (to: string) => [
    `Moved to ${to}.`,
    "Make the same change in the configuration.",
  ]),
  "retyped-without-rule": listedWarning("A resource moved to a type that no rule leads to", (to: string) => [
    `Moved to ${to}. No rule knows this move, so only the type changed: the id, the attributes, their schema version and the provider are as they were.`,
    "Make the same change in the configuration, and read the plan with care.",
  ]),
  "configuration-must-change": listedWarning(
    "A plan replaces an object unless its configuration changes",
    (edit: string) => ["A plan would replace this object, though the state is right.", edit],
  ),
  "rule-applied": listedNote(
    "A [rule](rules.md) changed an object",
    (rule: string, change: string, release: string | undefined) => [
      describeRule(rule, change, release),
      "The configuration needs no change for this.",
    ],
  ),
  "rule-needs-configuration": listedWarning(
    "A rule changed an object, and the configuration must follow",
    (rule: string, change: string, release: string | undefined, lines: readonly string[]) => [
      describeRule(rule, change, release),
      lines.some((line) => /<[^<>]+>/.test(line))
        ? "Make this change in the configuration, with your own values for the placeholders:"
        : "Make this change in the configuration:",
      ...lines,
    ],
  ),
  "rule-cannot-repair": listedWarning(
    "A rule found something that it can't settle offline",
    (rule: string, cause: string, remedy: string) => [`Rule ${rule}: ${cause}.`, remedy],
  ),
  "rule-address-taken": error(
    "A rule needs an address that another object holds",
    (rule: string, address: string, flag: string) => [
      `Rule ${rule} needs the address ${address}, which another object holds.`,
      (spell) => `Rename one of the two with ${spell("renames")}, or add ${flag}`,
    ],
  ),
};
