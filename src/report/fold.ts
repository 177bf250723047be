import { CODES } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { groupBy } from "../util/collections.js";

/** Past this many, the places of one message, and the messages of one code, are only counted. */
const MOST_SHOWN = 10;

export interface Located {
  /** Empty where the report is about one state only. */
  readonly path: string;
  readonly diagnostic: Diagnostic;
}

export interface Fold {
  /** Occurrences of one message. */
  readonly shown: readonly [Located, ...Located[]];
  readonly count: number;
  /** On the last fold of a code: how many more occurrences it has. */
  readonly furtherOfCode: number;
}

/** Folds repeated diagnostics into one with a count. What the user must act on one by one is never cut short. */
export function fold(located: readonly Located[]): Fold[] {
  return [...groupBy(located, ({ diagnostic }) => diagnostic.code)].flatMap(([code, ofCode]) => {
    const limit = CODES[code].exhaustive ? Infinity : MOST_SHOWN;
    const byMessage = new Map<string, Located[]>();
    let further = 0;
    for (const occurrence of ofCode) {
      const same = further > 0 ? undefined : byMessage.get(occurrence.diagnostic.message);
      if (same) same.push(occurrence);
      else if (byMessage.size < limit) byMessage.set(occurrence.diagnostic.message, [occurrence]);
      else further++;
    }
    return Array.from(byMessage.values(), (same, position) => ({
      shown: same.slice(0, limit) as [Located, ...Located[]],
      count: same.length,
      furtherOfCode: position === byMessage.size - 1 ? further : 0,
    }));
  });
}
