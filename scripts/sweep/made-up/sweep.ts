import { upgrade } from "../../../src/index.js";
import type { Provider } from "../plugin/provider.js";
import { managedTypes } from "../schema.js";
import { alertsFor, mustUpgrade, objectsIn, oldState } from "../states.js";
import type { OldRelease, Subject } from "../subject.js";
import { openRelease, optionsFor } from "../subjects.js";
import { judge, type Verdict } from "../verdict.js";
import { createVariants, storeObject, type OldObject } from "./objects.js";

export interface Selection {
  readonly hasRelease: (version: string) => boolean;
  readonly hasType: (type: string) => boolean;
}

/** Makes up the objects of each old release, upgrades them, and has today's provider judge them. */
export async function sweepMadeUp(
  subject: Subject,
  today: Provider,
  selection: Selection,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  const versionsSeen = new Map<string, number>();
  for (const release of subject.old) {
    const provider = await openRelease(subject, release.version, true);
    const objects: OldObject[] = [];
    for (const type of managedTypes(provider.schema).filter(selection.hasType)) {
      const own = provider.typeSchema(type).version;
      const unseen = Array.from({ length: own }, (_, version) => version).slice(
        (versionsSeen.get(type) ?? -1) + 1,
      );
      const earlier = unseen.filter(
        (version) => subject.types[type]?.schemaVersions?.includes(version) ?? true,
      );
      versionsSeen.set(type, own);
      if (!selection.hasRelease(release.version)) continue;

      const { created, refusals } = await createVariants(subject, provider, type);
      for (const [label, refusal] of refusals) {
        const inconclusive = `The old provider refuses the configuration: ${refusal}`;
        verdicts.push({ type, origin: release.version, label, troubles: [], silent: [], inconclusive });
      }
      for (const one of created) {
        const store = (schemaVersion: number, isTyped: boolean): OldObject => {
          const madeUp = { type, release: release.version, variant: one.variant, schemaVersion };
          return storeObject(subject, provider, madeUp, one, isTyped);
        };
        objects.push(...[...earlier, own].map((version) => store(version, release.isTyped === true)));
        // Tools such as terraformer write format 3 with any release.
        if (release.isTyped && one === created[0]) objects.push(store(own, false));
      }
    }
    await provider.stop();
    for (const isTyped of [false, true]) {
      const alike = objects.filter(({ instance }) => (instance.attributes !== undefined) === isTyped);
      verdicts.push(...(await judgeTogether(subject, today, release, alike)));
    }
  }
  return verdicts;
}

const labelOf = ({ variant, schemaVersion, instance }: OldObject): string =>
  `${variant}-v${schemaVersion}${instance.attributes ? "-typed" : ""}`;

async function judgeTogether(
  subject: Subject,
  today: Provider,
  { version: origin }: OldRelease,
  objects: readonly OldObject[],
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  const entries = new Map(
    objects.map((one) => [`${one.type}.${labelOf(one)}`, { ...one, name: labelOf(one) }]),
  );
  const options = optionsFor(subject);

  // One object that the upgrade refuses fails the whole state, so those are set aside first.
  const first = upgrade(oldState([...entries.values()]), options);
  const errors = first.diagnostics.filter(({ severity }) => severity === "error");
  for (const [address, { type, name: label, instance: old }] of entries) {
    const [refusal] = alertsFor(errors, address, type);
    if (!refusal) continue;
    entries.delete(address);
    const troubles = [{ harm: "error", detail: `The upgrade refuses it: ${refusal.message}` }] as const;
    verdicts.push({ type, origin, label, old, troubles, silent: [] });
  }
  const result = first.ok ? first : mustUpgrade(oldState([...entries.values()]), options);

  const after = new Map(objectsIn(result).map((object) => [object.address, object]));
  for (const [address, { name: label, instance: old, configuration }] of entries) {
    const upgraded = after.get(address);
    if (!upgraded) throw new Error(`The upgrade lost ${address}.`);
    verdicts.push(await judge(subject, today, { origin, label, old, configuration, upgraded, result }));
  }
  return verdicts;
}
