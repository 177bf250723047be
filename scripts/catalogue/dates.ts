// When a change came about, given the two releases between which it was seen.
import { isOlder } from "../../src/util/version.js";

export const majorOf = (version: string): number => Number(version.split(".")[0]);

/** For what is taken away. That is the work of a major release, and else it is sure only from the later release on. */
export const latestDate = (before: string, after: string): string =>
  majorOf(before) < majorOf(after) ? `${majorOf(after)}.0.0` : after;

/** For what does no harm if it is assumed too early. */
export function earliestDate(before: string, after: string): string {
  const nextMinor = `${majorOf(before)}.${Number(before.split(".")[1]) + 1}.0`;
  return majorOf(before) === majorOf(after) && isOlder(nextMinor, after)
    ? nextMinor
    : latestDate(before, after);
}
