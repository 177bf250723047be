import { sourceType } from "../model/address/source.js";
import type { Spelling } from "../options/spelling.js";
import { lookUp } from "../util/collections.js";
import { rulesFor, tablesOf } from "./knowledge.js";
import { removalOf, type ProviderRelease } from "./release.js";

export interface GoneType {
  /** Without a full stop. */
  readonly cause: string;
  readonly remedy: (spell: Spelling) => string;
  /** The types that do its work now. */
  readonly successors: readonly string[];
}

/** What became of a type that the release lacks, and the ways on. */
export function describeGoneType(type: string, { source }: ProviderRelease): GoneType {
  const removal = removalOf(source, type);
  const cause = removal
    ? `The provider has had no type ${type} since ${removal.removedIn} (the last release with it is ${removal.lastIn})`
    : `This release of the provider has no type ${type}`;
  const retypes = rulesFor(source, type).flatMap(({ retype }) => retype?.type ?? []);
  const provider = rulesFor(source, type).find(({ retype }) => retype?.type === type)?.retype?.provider;
  if (provider !== undefined) {
    const remedy: GoneType["remedy"] = (spell) =>
      `The provider ${provider} has it now. Move to that in the configuration, and here with ${spell("retypes", type, type)}`;
    return { cause, remedy, successors: retypes };
  }
  if (retypes.length > 0) {
    const remedy: GoneType["remedy"] = (spell) =>
      `Its successor is ${retypes.join(" or ")}. Move to that in the configuration, and here with ${retypes.map((successor) => spell("retypes", type, successor)).join(" or ")}`;
    return { cause, remedy, successors: retypes };
  }

  const { types = [], how } = lookUp(tablesOf(source)?.successors ?? {}, type) ?? {};
  const way =
    types.length > 0
      ? `Its work is now done by ${types.join(", ")}: import each object there, and take the old one out with \`terraform state rm\`.`
      : "No successor is known: destroy each object with the old provider, or take it out with `terraform state rm`.";
  const remedy: GoneType["remedy"] = (spell) =>
    `${way}${how ? ` ${how}` : ""} To stay on an old provider, upgrade the original state, or its backup, with ${spell("providerVersions", sourceType(source), removal?.lastIn ?? "VERSION")}`;
  return { cause, remedy, successors: types };
}
