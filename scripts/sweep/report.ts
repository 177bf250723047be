import { groupBy } from "../../src/util/collections.js";
import type { Trouble } from "./examine.js";
import type { Findings, PlacedLapse, Verdict } from "./verdict.js";

export const OUTCOMES = [
  "clean",
  "advised",
  "warned",
  "silent",
  "inconclusive",
  "gone",
  "gone-silent",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** A type has the outcome of its worst object. It is inconclusive if none of its objects could be judged. */
function outcomeOf(verdicts: readonly Verdict[]): Outcome {
  const isSilent = verdicts.some(({ silent }) => silent.length > 0);
  const troubles = verdicts.flatMap((verdict) => verdict.troubles);
  if (troubles.some(({ harm }) => harm === "gone")) return isSilent ? "gone-silent" : "gone";
  if (isSilent) return "silent";
  if (troubles.length > 0) {
    return verdicts.every((one) => one.troubles.length === 0 || one.isMendedByChecklist)
      ? "advised"
      : "warned";
  }
  return verdicts.every(({ inconclusive }) => inconclusive) ? "inconclusive" : "clean";
}

const byType = (verdicts: readonly Verdict[]) =>
  Array.from(
    groupBy(verdicts, ({ type }) => type),
    ([type, own]) => ({ type, own, outcome: outcomeOf(own) }),
  );

export function figuresOf({ verdicts, lapses }: Findings): Record<string, number | string> {
  const types = byType(verdicts);
  const count = (outcome: Outcome): number => types.filter((type) => type.outcome === outcome).length;
  const surviving = types.length - count("gone") - count("gone-silent");
  return {
    types: types.length,
    ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, count(outcome)])),
    "clean %": ((100 * count("clean")) / surviving).toFixed(1),
    objects: verdicts.length,
    unjudged: verdicts.filter(({ inconclusive }) => inconclusive).length,
    lapses: lapseLines(lapses).length,
  };
}

export const lapseLines = (lapses: readonly PlacedLapse[]): string[] =>
  Array.from(
    groupBy(lapses, ({ kind, type, detail }) => `${kind} ${type}: ${detail}`),
    ([text, [{ origin, label }]]) => `${text}  [${origin} ${label}]`,
  );

const MAX_DETAIL = 400;

/** One line for each finding of each type with one of these outcomes, with the objects that show it. */
export function detailsOf(verdicts: readonly Verdict[], outcomes: readonly string[]): string[] {
  return byType(verdicts)
    .filter(({ outcome }) => outcomes.includes(outcome))
    .flatMap(({ type, own, outcome }) => {
      const findings = own.flatMap((verdict) => {
        const kindOf = (trouble: Trouble): string =>
          trouble.harm + (verdict.silent.includes(trouble) ? "" : " (warned)");
        const troubles = Array.from(
          groupBy(verdict.troubles, kindOf),
          ([kind, alike]) => `${kind}: ${alike.map(({ detail }) => detail).join(" ")}`,
        );
        return [...troubles, ...(verdict.inconclusive ? [verdict.inconclusive] : [])].map((text) => ({
          text: text.slice(0, MAX_DETAIL),
          object: `${verdict.origin} ${verdict.label}`,
        }));
      });
      const lines = Array.from(
        groupBy(findings, ({ text }) => text),
        ([text, same]) => {
          const objects = same.map(({ object }) => object);
          const more = objects.length > 4 ? `, and ${objects.length - 4} more` : "";
          return `    ${text}  [${objects.slice(0, 4).join(", ")}${more}]`;
        },
      );
      return [`${outcome} ${type}`, ...(outcome.startsWith("gone") ? [] : lines)];
    });
}
