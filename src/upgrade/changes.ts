import { finding, type Finding } from "../diagnostics/finding.js";
import type { Change, SourceOrigin } from "../model/changes.js";
import type { Target } from "../options/declarations.js";
import { mention, type Phrase } from "../options/spelling.js";

// What follows from the list of changes: the messages, whether the state is written anew, and its serial.

export const ORIGINS: Readonly<Record<SourceOrigin, Phrase>> = {
  option: mention("providerSources"),
  "lock-file": "the lock file",
  schemas: "the schemas file",
  "built-in": "the built-in table",
};

/** What the user is told about a change. Routine ones are only in the list. */
export function announce(change: Change): Finding | undefined {
  switch (change.kind) {
    case "rescued":
      return finding("tainted-rescued", change.address, change.count);
    case "renamed":
      return finding("renamed", change.from, change.to);
    case "source-added":
      return finding("provider-source", `provider.${change.provider}`, change.source, ORIGINS[change.origin]);
    case "data-source-dropped":
      return change.reason === "remote-state"
        ? finding("remote-state-dropped", change.address)
        : finding("data-source-dropped", change.address, change.reason === "requested");
    case "retyped":
      return finding(change.rule === null ? "retyped-without-rule" : "retyped", change.from, change.to);
    case "lineage-added":
      return finding("lineage-added", "");
    case "dependency-dropped":
      return change.reason === "cycle"
        ? finding("dependency-cycle", change.address, change.dependency)
        : finding("dependency-dropped", change.address, change.dependency, change.reason === "invalid-name");
    case "attributes-dropped":
      return finding("attribute-dropped", change.address, change.names);
    case "rule":
      return change.todo
        ? finding(
            "rule-needs-configuration",
            change.address,
            change.id,
            change.summary,
            change.needsRelease,
            change.todo,
          )
        : finding("rule-applied", change.address, change.id, change.summary, change.needsRelease);
    default:
      return undefined;
  }
}

/** Whether the content differs. If it doesn't, the input's own bytes pass through. */
export function changesContent(changes: readonly Change[]): boolean {
  return changes.some(({ kind }) => kind !== "re-encoded");
}

/** At the target 0.12, these only give what Terraform's own conversion stands for, and that keeps the serial. */
const PLAIN_CONVERSION = new Set<Change["kind"]>(["re-encoded", "converted", "dependency-dropped"]);

/** Backends refuse changed content under an old serial. */
export function raisesSerial(changes: readonly Change[], target: Target): boolean {
  return target === "1.x" ? changesContent(changes) : changes.some(({ kind }) => !PLAIN_CONVERSION.has(kind));
}
