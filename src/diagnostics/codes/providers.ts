import { counted } from "../../util/text.js";
import { error, listedNote, listedWarning, note, warning } from "../entry.js";

export const MODERN_CODES = {
  "provider-source": listedNote((source: string, origin: string) => [
    `The source is ${source}, from ${origin}.`,
    "The configuration's required_providers must name the same one.",
  ]),
  "unknown-provider": error((flag: string, isLikely: boolean) => [
    "The source of this provider is not known, and `terraform init` runs whatever the address names, so none is guessed.",
    isLikely
      ? `This one is likely, but may be a fork; check it, then add ${flag}`
      : `Look it up, then add ${flag}`,
  ]),
  "ambiguous-provider": error((origin: string, flags: readonly string[]) => [
    `More than one source in ${origin} has this provider's name.`,
    `Choose with ${flags.join(" or ")}`,
  ]),
  "provider-version-assumed": listedNote((flag: string) => [
    "No version of this provider is given, so the state is written for the latest.",
    `If you keep an older one, give its lock file or add ${flag}`,
  ]),
  "dependency-cycle": warning((on: string) => [
    `The dependency on ${on} is part of a cycle, which Terraform would fail on, so it is dropped.`,
    "Apply once before you remove these resources from the configuration.",
  ]),
  "dependencies-unresolved": note((count: number) => [
    `${counted(count, "dependency", "dependencies")} on modules or local values can't be resolved from a state alone.`,
    "Apply once before removing resources from the configuration, so that Terraform records them.",
  ]),
  "remote-state-dropped": note(() => [
    "This terraform_remote_state entry is dropped, as Terraform 1.x can't decode its old form.",
    "Nothing is lost: every plan reads it again.",
  ]),
  "data-source-dropped": note(() => [
    "This data source is dropped, as --drop-data-sources asks.",
    "The next plan reads it again if the configuration still has it.",
  ]),
  "attribute-dropped": warning((names: readonly string[]) => [
    `The provider's schema has no place for ${names.join(", ")}, so ${names.length === 1 ? "it is" : "they are"} dropped, as Terraform would do.`,
    "Remove any use from the configuration.",
  ]),
  "attribute-misfit": error((name: string, expected: string, isData: boolean) => [
    `The attribute ${name} doesn't fit the provider's schema, which wants ${expected}.`,
    isData
      ? "Add --drop-data-sources: the next plan reads it again."
      : "Correct it in the state, or check that the provider's source and version are the right ones.",
  ]),
  "schema-version-mismatch": error((stored: string, current: number, isNewer: boolean) => [
    `The object has schema version ${stored}, and the provider has ${String(current)}` +
      (isNewer ? ": a newer provider wrote it." : ", with no known way from one to the other."),
    isNewer
      ? "Use a newer provider, and name it with --provider-version or --schemas."
      : "Give --schemas from a provider release that has the stored version, or refresh once with the old Terraform and a newer provider.",
  ]),
  "resource-type-gone": listedWarning((type: string) => [
    `The provider has no resource type ${type} in this version, so a plan will fail. The objects are kept.`,
    "Stay on an older provider (--provider-version), or move them to the type that replaced it with `terraform state rm` and `terraform import`.",
  ]),
  "rule-applied": listedNote((rule: string, change: string) => [
    `Rule ${rule}: ${change}.`,
    "The configuration needs no change for this.",
  ]),
  "rule-needs-configuration": listedWarning((rule: string, change: string, lines: readonly string[]) => [
    `Rule ${rule}: ${change}.`,
    "The configuration must follow, with your own values for the placeholders:",
    ...lines,
  ]),
  "rule-cannot-repair": listedWarning((rule: string, cause: string, remedy: string) => [
    `Rule ${rule}: ${cause}.`,
    `${remedy}.`,
  ]),
  "rule-address-taken": error((rule: string, address: string, flag: string) => [
    `Rule ${rule} needs the address ${address}, which another object holds.`,
    `Rename one of the two with --rename, or add ${flag}`,
  ]),
};
