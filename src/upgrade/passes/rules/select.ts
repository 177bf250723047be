import { AttributeView } from "../../../model/attributes/view.js";
import type { Resource } from "../../../model/state.js";
import { catalogueOf } from "../../../providers/catalogue/catalogue.js";
import { rulesFor } from "../../../providers/knowledge.js";
import type { ProviderRelease } from "../../../providers/release.js";
import type { Rule } from "../../../providers/rule.js";
import { memoize, NONE } from "../../../util/collections.js";
import { hasReached } from "../../../util/version.js";
import { rehearse } from "./steps.js";

/** The rules that run by themselves on a resource, under this release. */
export type RuleFinder = (resource: Resource, release: ProviderRelease) => readonly Rule[];

export function createRuleFinder(skipped: ReadonlySet<string>): RuleFinder {
  const rulesOf = memoize(({ source, version }: ProviderRelease) =>
    memoize((type: string) =>
      rulesFor(source, type).filter(
        ({ id, since, retype }) => !retype && !skipped.has(id) && hasReached(version, since),
      ),
    ),
  );
  return ({ mode, type }, release) => (mode === "managed" ? rulesOf(release)(type) : NONE);
}

/**
 * Whether a modern resource needs the rules. It takes proof that an older release wrote an object, as the state that
 * the user's own provider wrote must stay as it is, whatever a rule thinks of it.
 */
export function needsRules(resource: Resource, release: ProviderRelease, rules: readonly Rule[]): boolean {
  if (rules.length === 0) return false;
  const repairs = rules
    .flatMap(rehearse(resource, release))
    .filter((repair) => repair && (repair.instance ?? repair.warnings.length > 0));
  if (repairs.length === 0) return false;
  return repairs.some((repair) => repair?.provesOlder) || hasOlderKeys(resource, release);
}

/**
 * Typed attributes have a key for each argument of the release that wrote them, even for one that isn't set. So the
 * key of a removed argument proves an older release, and so does the lack of a key for a required one.
 */
export function hasOlderKeys(
  { mode, type, instances }: Resource,
  { source, version }: ProviderRelease,
): boolean {
  const changes = (mode === "managed" ? (catalogueOf(source)?.argumentChanges(type) ?? NONE) : NONE).filter(
    ({ kind, since, isComputed }) =>
      (kind === "required" || (kind === "removed" && !isComputed)) && hasReached(version, since),
  );
  return instances.some((instance) => {
    const attributes = AttributeView.of(instance);
    return changes.some(({ kind, path }) =>
      attributes
        .paths(path)
        .some((one) => (kind === "removed" ? attributes.hasKey(one) : attributes.lacksKey(one))),
    );
  });
}
