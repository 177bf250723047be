import { CODES } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { groupBy } from "../util/collections.js";

/** Past this many, the places of one message, and the messages of one code, are only counted. */
const MOST_SHOWN = { error: 10, warning: 10, note: 3 } as const;

export interface Located {
  /** Empty where the report is about one state only. */
  readonly path: string;
  readonly diagnostic: Diagnostic;
}

export function locate(path: string, diagnostics: readonly Diagnostic[]): Located[] {
  return diagnostics.map((diagnostic) => ({ path, diagnostic }));
}

export interface Fold {
  /** Occurrences of one message. */
  readonly shown: readonly [Located, ...Located[]];
  readonly count: number;
  /** On the last fold of a code: how many more occurrences it has. */
  readonly furtherOfCode: number;
}

/** Folds repeated diagnostics into one with a count. What the user must act on one by one is never cut short. */
export function fold(located: readonly Located[], showsAll: boolean): Fold[] {
  const groups = groupBy(located, ({ diagnostic }) =>
    diagnostic.accepted ? `${diagnostic.code} accepted` : diagnostic.code,
  );
  return [...groups.values()].flatMap((ofCode) => {
    const { code, severity } = ofCode[0].diagnostic;
    const limit = showsAll || CODES[code].exhaustive ? Infinity : MOST_SHOWN[severity];
    const byMessage = new Map<string, Located[]>();
    let further = 0;
    for (const occurrence of ofCode) {
      const { message, omitted = 1 } = occurrence.diagnostic;
      const same = further > 0 ? undefined : byMessage.get(message);
      if (same) same.push(occurrence);
      else if (byMessage.size < limit) byMessage.set(message, [occurrence]);
      else further += omitted;
    }
    // A warning is dealt with once for all its places, so a few of them are enough.
    const places = showsAll || severity !== "warning" ? limit : MOST_SHOWN.warning;
    return Array.from(byMessage.values(), (same, position) => ({
      shown: same.slice(0, places) as [Located, ...Located[]],
      count: same.length,
      furtherOfCode: position === byMessage.size - 1 ? further : 0,
    }));
  });
}
