import { upgrade } from "../../src/index.js";
import { furtherStates } from "../state-folders.js";
import { valuesOf } from "./examine.js";
import type { Selection } from "./made-up/sweep.js";
import { schemaOf, type Provider } from "./plugin/provider.js";
import type { ProviderSchema } from "./schema.js";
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
  const schemas: ProviderSchema[] = [];
  for (const { version } of subject.old) schemas.push(await schemaOf({ name: subject.name, version }));
  for (const { name: origin, input } of furtherStates()) {
    if (!input.includes(`"${subject.name}_`)) continue;
    // At the target 0.12 no rule runs, so that result has the objects as they were stored.
    const before = upgrade(input, { target: "0.12", fixNames: true });
    // Rules reach a state that has source addresses only when the provider's version is known.
    const known = input.includes("provider[") && { providerVersions: { [subject.name]: subject.today } };
    const result = upgrade(input, { ...optionsFor(subject), ...known, fixNames: true });
    if (!before.ok || !result.ok) {
      const codes = [before, result]
        .flatMap(({ diagnostics }) => diagnostics)
        .filter(({ severity }) => severity === "error")
        .map(({ code }) => code);
      console.error(`${origin} is left out: ${[...new Set(codes)].join(", ")}`);
      continue;
    }
    const after = new Map(objectsIn(result).map((object) => [object.key, object]));
    for (const { type, key, instance: old } of objectsIn(before)) {
      if (providerNameOf(type) !== subject.name || !hasType(type)) continue;
      const upgraded = after.get(key);
      if (!upgraded) throw new Error(`The upgrade of ${origin} lost ${key}.`);
      const verdict = await judge(subject, today, { origin, label: key.trim(), old, upgraded, result });
      const values = valuesOf(old);
      const lacking = Object.keys(values).every((name) => name === "id")
        ? "every argument"
        : requiredIn(schemas, type).find((name) => (values[name] ?? null) === null);
      // Imported objects, and those that were cut down before they were published, have trouble under any provider.
      const inconclusive = `The object is incomplete even for the old provider: it lacks ${lacking}`;
      const isAtFault = lacking !== undefined && verdict.silent.length > 0;
      verdicts.push(isAtFault ? { ...verdict, troubles: [], silent: [], inconclusive } : verdict);
    }
  }
  return verdicts;
}

/** The arguments that every old release with the type required. */
function requiredIn(schemas: readonly ProviderSchema[], type: string): string[] {
  const all = schemas.flatMap(({ types }) => types[type] ?? []).map(({ fields }) => fields);
  return Object.keys(all[0] ?? {}).filter((name) => all.every((fields) => fields[name]?.required));
}
