import { upgrade } from "../../../src/index.js";
import { alterations } from "../lapses.js";
import type { Provider } from "../plugin/provider.js";
import { managedTypes } from "../schema.js";
import { alertsFor, mustUpgrade, objectsIn, oldState, type Entry } from "../states.js";
import type { OldRelease, Subject } from "../subject.js";
import { openRelease, optionsFor } from "../subjects.js";
import { judge, type Findings, type PlacedLapse, type Verdict } from "../verdict.js";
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
): Promise<Findings> {
  const verdicts: Verdict[] = [];
  const lapses: PlacedLapse[] = [];
  const versionsSeen = new Map<string, number>();
  for (const release of subject.old) {
    const provider = await openRelease(subject, release.version, true);
    const objects: OldObject[] = [];
    const ownObjects: Entry[] = [];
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
        ownObjects.push({
          type,
          name: one.variant,
          instance: { schema_version: own, attributes: one.stored },
        });
        // Tools such as terraformer write format 3 with any release.
        if (release.isTyped && one === created[0]) objects.push(store(own, false));
      }
    }
    await provider.stop();
    for (const isTyped of [false, true]) {
      const alike = objects.filter(({ instance }) => (instance.attributes !== undefined) === isTyped);
      verdicts.push(...(await judgeTogether(subject, today, release, alike)));
    }
    lapses.push(...altered(subject, release.version, release.version, ownObjects));

    // An apply without a refresh stores each object as today's provider has read it.
    const rewritten = verdicts.flatMap(({ type, origin, label: name, read }) =>
      read && origin === release.version
        ? { type, name, instance: { schema_version: today.typeSchema(type).version, attributes: read } }
        : [],
    );
    lapses.push(...altered(subject, release.version, subject.today, rewritten));
  }
  const unlisted = verdicts.flatMap(({ type, origin, label, lapses = [] }) =>
    lapses.map((lapse) => ({ ...lapse, type, origin, label })),
  );
  return { verdicts, lapses: [...unlisted, ...lapses] };
}

function altered(subject: Subject, origin: string, writer: string, entries: readonly Entry[]): PlacedLapse[] {
  const found = entries.length > 0 ? alterations(subject, writer, entries) : undefined;
  return entries.flatMap(({ type, name: label }) => {
    const lapse = found?.get(`${type}.${label}`);
    return lapse ? { ...lapse, type, origin, label } : [];
  });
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
  for (const [address, { name: label, instance: old, configuration, oldDefaults }] of entries) {
    const upgraded = after.get(address);
    if (!upgraded) throw new Error(`The upgrade lost ${address}.`);
    verdicts.push(
      await judge(subject, today, { origin, label, old, configuration, oldDefaults, upgraded, result }),
    );
  }
  return verdicts;
}
