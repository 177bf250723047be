import { finding, type Finding } from "../../../diagnostics/finding.js";
import { formatResource } from "../../../model/address/resource.js";
import type { Resource } from "../../../model/state.js";
import { describeGoneType } from "../../../providers/gone-types.js";
import { supportOf, type ProviderRelease } from "../../../providers/release.js";
import { memoize } from "../../../util/collections.js";
import type { ReleaseFinder } from "../sources/releases.js";
import type { ResourceGroups } from "../groups.js";

/** Warns of each resource whose type its provider lacks. A modern one may be in use with an old provider, so that takes a known version. */
export function findGoneTypes({ legacy, modern }: ResourceGroups, releaseOf: ReleaseFinder): Finding[] {
  const describe = memoize((release: ProviderRelease) =>
    memoize((type: string) =>
      supportOf({ mode: "managed", type }, release).kind === "gone"
        ? describeGoneType(type, release)
        : undefined,
    ),
  );
  const findings: Finding[] = [];
  const check = (resource: Resource, needsVersion: boolean): void => {
    const release = resource.mode === "managed" ? releaseOf(resource.provider) : undefined;
    const gone =
      release && (!needsVersion || release.version !== undefined) && describe(release)(resource.type);
    if (gone) findings.push(finding("resource-type-gone", formatResource(resource), gone.cause, gone.remedy));
  };
  for (const resource of legacy) check(resource, false);
  for (const resource of modern) check(resource, true);
  return findings;
}
