import type { Change } from "../model/changes.js";
import { isOlder } from "../util/version.js";

type RuleChange = Extract<Change, { kind: "rule" }>;

/**
 * The first release of each provider that speaks plugin protocol 5. No Terraform from 0.12 on can load an earlier
 * one. A provider needs an entry only if one of its rules names a release that old.
 */
const FIRST_LOADABLE = new Map([
  ["aws", "2.7.0"],
  ["azurerm", "1.27.0"],
  ["google", "2.5.0"],
]);

/** The release that these repairs need, unless every release that today's Terraform can load will do. */
export function neededRelease(repairs: readonly RuleChange[]): string | undefined {
  let newest: string | undefined;
  for (const { type, needsRelease } of repairs) {
    if (needsRelease === undefined) continue;
    const enough = newest ?? FIRST_LOADABLE.get(type.split("_", 1)[0] ?? "");
    if (enough === undefined || isOlder(enough, needsRelease)) newest = needsRelease;
  }
  return newest;
}
