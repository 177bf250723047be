import type { Rule, Verb } from "./rule.js";
import { fill, since, type Literal } from "./verbs.js";

/** By type, and then by the release that made the change, oldest first. */
export type ChangesByType<Change> = Readonly<Record<string, Readonly<Record<string, Change>>>>;

/** The id of a rule for one type. */
export function ruleId(type: string, kind: string): string {
  return `${type.replaceAll("_", "-")}-${kind}`;
}

/** The types whose names are these words, after a prefix. */
export function typesAfter(prefix: string, names: string): string[] {
  return names
    .trim()
    .split(/\s+/)
    .map((name) => prefix + name);
}

/** Changes of one kind make a rule for each type, whose id ends in `kind`. */
export function rulePerType<Change>(
  kind: string,
  table: ChangesByType<Change>,
  stepsFor: (change: Change) => readonly Verb[],
  wording: (changes: readonly Change[]) => Pick<Rule, "summary" | "harm">,
): Rule[] {
  return Object.entries(table).map(([type, changes]) => ({
    id: ruleId(type, kind),
    types: [type],
    since: Object.keys(changes)[0] ?? "",
    steps: Object.entries(changes).flatMap(([release, change]) =>
      stepsFor(change).map((step) => since(release, step)),
    ),
    ...wording(Object.values(changes)),
  }));
}

/** The paths as a user writes them, for a sentence. */
export function listNames(paths: readonly string[]): string {
  return paths.map((path) => path.replaceAll(".*", "")).join(", ");
}

/** For arguments that came after their type, and that replace an object which has no value for them. */
export function fillPerType(table: ChangesByType<Readonly<Record<string, Literal>>>): Rule[] {
  return rulePerType(
    "defaults",
    table,
    (values) => [fill(values)],
    (changes) => ({
      summary: `stored what it was created with, where it lacked ${listNames(changes.flatMap(Object.keys))}`,
      harm: "The object is replaced, at least by a plan without a refresh",
    }),
  );
}
