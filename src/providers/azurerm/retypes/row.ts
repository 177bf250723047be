import type { Rule, Verb } from "../../rule.js";
import { ruleId } from "../../per-type.js";

interface Move extends Pick<Rule, "todo" | "when"> {
  readonly steps?: readonly Verb[];
  /** The successor's schema version that the steps leave the object fit for. The default is 0. */
  readonly schemaVersion?: number;
}

/** `since` is the first release with the successor, at that schema version. */
export function retype(from: string, to: string, since: string, move: Move = {}): Rule {
  const { steps = [], schemaVersion = 0, ...rest } = move;
  const [provider = "", ...name] = to.split("_");
  const isOwn = provider === "azurerm";
  return {
    id: ruleId(from, `to-${isOwn ? name.join("-") : provider}`),
    types: [from],
    since,
    steps: [...steps, () => ({ schemaVersion })],
    retype: isOwn ? { type: to } : { type: to, provider },
    summary: `made it a valid ${to}`,
    harm: "The provider has no such type",
    ...rest,
  };
}
