import { counted } from "../../util/text.js";
import { error, listedNote, listedWarning, RESTORE, warning } from "../entry.js";

export const STATE_CODES = {
  "invalid-serial": error("The serial is negative or too large", (cause: string) => [
    `The serial is ${cause}.`,
    "Set it to the serial of the state that your backend holds, or to 0.",
  ]),
  "invalid-module-path": error("A module's path doesn't start with `root`", () => [
    'A module\'s path must start with "root".',
    RESTORE,
  ]),
  "invalid-resource-address": error("A resource's key is no address", () => [
    "This key is no resource address: it must be TYPE.NAME or data.TYPE.NAME, with an optional integer index.",
    "Correct the key to match the resource's block in the configuration.",
  ]),
  "invalid-provider": error("A provider address can't be read", (provider: string) => [
    `The provider address "${provider}" is not valid in this format, so Terraform would refuse the state or skip the resource.`,
    "Correct it to the form provider.TYPE or provider.TYPE.ALIAS.",
  ]),
  "provider-shortened": warning(
    "An alias with a dot is cut short, as Terraform cuts it",
    (provider: string, read: string) => [
      `The provider "${provider}" is read as ${read}, as Terraform reads it: an alias ends at the first dot.`,
      (spell) =>
        `Give the alias a name without dots in the configuration, and use ${spell("renames")} if the two differ.`,
    ],
  ),
  "invalid-attribute": error("A flat attribute is not a string", (count: number) => [
    `This object has ${counted(count, "flat attribute")} whose value is not a string.`,
    "Put each value in quotes.",
  ]),
  "duplicate-instance": error(
    "Two entries stand for one instance or output",
    (first: string, second: string) => [
      `The entries ${first} and ${second} stand for the same thing, and Terraform would keep only one.`,
      "Remove the stale one, or give it a name or an index of its own.",
    ],
  ),
  "duplicate-module": warning("A module is listed twice, and its entries are merged", () => [
    "This module is listed twice. Its entries are merged, as Terraform merges them.",
    "Check that both belong in this state.",
  ]),
  "null-entry": warning("A null module, resource, instance or output is skipped", (kind: string) => [
    `This ${kind} is null and is skipped.`,
    "If something should be here, restore it from a backup.",
  ]),
  "tainted-rescued": listedWarning("Objects of format 1's `tainted` list are kept", (count: number) => [
    `Kept ${counted(count, "object")} from format 1's tainted list, which Terraform would forget.`,
    "The next apply replaces a tainted object and destroys a deposed one: review its plan.",
  ]),
  "mixed-instance-keys": listedWarning("A resource has instances with and without an index", () => [
    "This resource has an instance without an index beside instances with one. All are kept, but a plan will destroy whichever the configuration doesn't account for.",
    "If two entries are the same real object, remove one with `terraform state rm` before you apply.",
  ]),
  "dependency-dropped": warning(
    "A dependency is no valid address, and is dropped",
    (dependency: string, isSavedByRename: boolean) => [
      `The dependency "${dependency}" is no address that Terraform can load, so it is dropped.`,
      isSavedByRename
        ? (spell) =>
            `To keep it, add ${spell("fixNames")} and start again from the original state, or from its backup once that is replaced: the result no longer has the dependency.`
        : "The next apply records the dependencies of the configuration again.",
    ],
  ),
  "dependency-unloadable": warning(
    "A dependency is no valid address, but stays, as the state is not rewritten",
    (dependency: string) => [
      `The dependency "${dependency}" is no address that Terraform can load. It stays, as the state passes through unchanged.`,
      "Remove it by hand if Terraform refuses the state.",
    ],
  ),
  "provider-conflict": error(
    "The instances of a resource name different providers",
    (flags: readonly string[]) => [
      "The instances of this resource name different providers, but format 4 has one for each resource. Terraform would pick by chance, and might then look for objects in the wrong region or account.",
      `Choose with ${flags.join(" or ")}`,
    ],
  ),
  "invalid-name": error("A name is not valid after Terraform 0.11", (kind: string, flag: string) => [
    `This ${kind} name is not a valid identifier, so Terraform can't address it.`,
    (spell) => `Rename it in the configuration, and here with ${spell("fixNames")} or ${flag}`,
  ]),
  "interpolated-alias": error("A provider alias holds `${`", (flag: string) => [
    "This provider alias holds an interpolation, which Terraform 0.11 neither evaluated nor refused.",
    (spell) => `Give it a plain name in the configuration, and here with ${spell("fixNames")} or ${flag}`,
  ]),
  "unusable-name": listedWarning(
    "Terraform 0.12 loads a name that no configuration can declare",
    (kind: string, flag: string) => [
      `This ${kind} name is not a valid identifier. It is kept, but no configuration can declare it after Terraform 0.11, so a plan will ${kind === "output" ? "drop the output" : "destroy the object"}.`,
      (spell) => `Rename it in the configuration, and here with ${spell("fixNames")} or ${flag}`,
    ],
  ),
  renamed: listedNote("Something was renamed", (to: string) => [
    `Renamed to ${to}.`,
    "Make the same change in the configuration.",
  ]),
  "rename-collision": error("A new name is taken", (to: string) => [
    `This can't be renamed to ${to}: that name is taken.`,
    "Choose a name that nothing else has.",
  ]),
};
