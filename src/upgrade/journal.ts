import type { Code } from "../diagnostics/codes.js";
import type { Finding, Outcome } from "../diagnostics/finding.js";
import type { Change, Changed } from "../model/changes.js";
import { announce } from "./changes.js";

/** Far more than anyone reads. Without a limit, a small damaged input could give gigabytes of messages. */
export const MOST_OF_ONE_CODE = 10_000;

/** Gathers what the passes change and find, in the order in which they run. */
export class Journal {
  readonly changes: Change[] = [];
  /** Up to the limit for each code. */
  readonly findings: Finding[] = [];
  private readonly tallies = new Map<Code, { count: number }>();

  add(findings: readonly Finding[]): void {
    for (const one of findings) this.keep(one);
  }

  record(change: Change): void {
    this.changes.push(change);
    const announcement = announce(change);
    if (announcement) this.keep(announcement);
  }

  take<T>(outcome: Outcome<T> | Changed<T>): T {
    if ("changes" in outcome) for (const change of outcome.changes) this.record(change);
    this.add(outcome.findings);
    return outcome.value;
  }

  /** How many findings of each code were past the limit. */
  omissions(): { code: Code; count: number }[] {
    const all = Array.from(this.tallies, ([code, { count }]) => ({ code, count: count - MOST_OF_ONE_CODE }));
    return all.filter(({ count }) => count > 0);
  }

  private keep(finding: Finding): void {
    let tally = this.tallies.get(finding.code);
    if (!tally) this.tallies.set(finding.code, (tally = { count: 0 }));
    if (++tally.count <= MOST_OF_ONE_CODE) this.findings.push(finding);
  }
}
