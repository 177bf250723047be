import type { Removal } from "../../src/providers/catalogue/catalogue.js";
import type { TypeSchema } from "../sweep/schema.js";
import { latestDate, majorOf } from "./dates.js";
import type { Plan } from "./plans.js";
import { looksLikeFramework, type Release } from "./release.js";

/** A type as one release has it. */
export interface Sample extends TypeSchema {
  readonly release: string;
  /** The release that was read before this one, whether or not it has the type. */
  readonly previous: string | undefined;
  readonly isFramework: boolean;
}

export function historyOf(type: string, releases: readonly Release[]): Sample[] {
  return releases.flatMap(({ version, types, framework }, at) => {
    const schema = types[type];
    if (!schema) return [];
    // No call upgrades a data source, so there the sign must do.
    const isFramework = type.startsWith("data.") ? looksLikeFramework(schema) : framework.has(type);
    return { ...schema, release: version, previous: releases[at - 1]?.version, isFramework };
  });
}

export function removalOf(
  history: readonly Sample[],
  { releases, lastOfMajor = [] }: Plan,
): Removal | undefined {
  const last = history.at(-1)?.release ?? "";
  const next = releases[releases.indexOf(last) + 1];
  if (next === undefined) return undefined;
  const end = majorOf(last) < majorOf(next) && lastOfMajor.find((one) => majorOf(one) === majorOf(last));
  return { removedIn: latestDate(last, next), lastIn: end || last };
}
