import type { Finding, Outcome } from "../diagnostics/finding.js";
import type { Change, Changed } from "../model/changes.js";
import { announce } from "./changes.js";

/** Gathers what the passes change and find, in the order in which they run. */
export class Journal {
  readonly changes: Change[] = [];
  readonly findings: Finding[] = [];

  add(findings: readonly Finding[]): void {
    // Spreading them into `push` would overflow the stack on a state with very many.
    for (const one of findings) this.findings.push(one);
  }

  record(change: Change): void {
    this.changes.push(change);
    const announcement = announce(change);
    if (announcement) this.findings.push(announcement);
  }

  take<T>(outcome: Outcome<T> | Changed<T>): T {
    if ("changes" in outcome) for (const change of outcome.changes) this.record(change);
    this.add(outcome.findings);
    return outcome.value;
  }
}
