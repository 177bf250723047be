import { upgrade } from "../../src/index.js";
import { furtherStates } from "../state-folders.js";
import type { Selection } from "./made-up/sweep.js";
import type { Provider } from "./plugin/provider.js";
import { objectsIn, providerNameOf } from "./states.js";
import type { Subject } from "./subject.js";
import { optionsFor } from "./subjects.js";
import { judge, type Verdict } from "./verdict.js";

/** Judges the provider's objects in the states that `STATE_FOLDERS` names. */
export async function sweepRealStates(
  subject: Subject,
  today: Provider,
  { hasType }: Selection,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const { name: origin, input } of furtherStates()) {
    if (!input.includes(`"${subject.name}_`)) continue;
    // At the target 0.12 no rule runs, so that result has the objects as they were stored.
    const before = upgrade(input, { target: "0.12", fixNames: true });
    const result = upgrade(input, { ...optionsFor(subject), fixNames: true });
    if (!before.ok || !result.ok) {
      const codes = result.diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code);
      console.error(`${origin} is left out: ${[...new Set(codes)].join(", ")}`);
      continue;
    }
    const after = new Map(objectsIn(result).map((object) => [object.key, object]));
    for (const { type, key, instance: old } of objectsIn(before)) {
      if (providerNameOf(type) !== subject.name || !hasType(type)) continue;
      const upgraded = after.get(key);
      if (!upgraded) throw new Error(`The upgrade of ${origin} lost ${key}.`);
      verdicts.push(await judge(subject, today, { origin, label: key.trim(), old, upgraded, result }));
    }
  }
  return verdicts;
}
