// A schema doesn't tell defaults. A plan of a new object does.
import type { ArgumentChange } from "../../src/providers/catalogue/catalogue.js";
import { memoize } from "../../src/util/collections.js";
import { ArgumentMaker } from "../sweep/made-up/arguments.js";
import type { Provider } from "../sweep/plugin/provider.js";
import { allFields, fieldAt, mapValues } from "../sweep/schema.js";
import type { Subject } from "../sweep/subject.js";
import { openRelease } from "../sweep/subjects.js";
import { isObject, isSame, isUnknown, isZero, leaves, type Value, type Values } from "../sweep/values.js";
import { starred } from "./arguments.js";
import { latestDate } from "./dates.js";
import type { Sample } from "./history.js";

/** What an argument is when it is not set: a value as flat attributes spell it, or one of these two. */
type Default = string | typeof ZERO | typeof COMPUTED;
const ZERO = Symbol("zero");
const COMPUTED = Symbol("computed");

interface NewObject {
  readonly configuration: Values;
  readonly planned: Values;
  readonly defaults: ReadonlyMap<string, Default>;
}

export class DefaultsReader {
  private readonly opened: Promise<Provider>[] = [];

  /** A release that the sweep doesn't know is set up like the last of its old ones. */
  private readonly release = memoize((version: string): Promise<Provider> => {
    const { old } = this.subject;
    const subject = { ...this.subject, old: [...old, { ...old.at(-1), version }] };
    const provider = openRelease(version === subject.today ? this.subject : subject, version, true);
    this.opened.push(provider);
    return provider;
  });

  constructor(private readonly subject: Subject) {}

  async stop(): Promise<void> {
    for (const provider of this.opened) await (await provider).stop();
  }

  /** Adds the old default to each of these changes, and finds the defaults that have changed since the old releases. */
  async complete(
    type: string,
    history: readonly Sample[],
    changes: ArgumentChange[],
  ): Promise<ArgumentChange[]> {
    const newObject = memoize((release: string) => this.planNew(type, release));
    const defaultIn = async ({ release }: Sample, path: string): Promise<Default | undefined> =>
      (await newObject(release))?.defaults.get(path);
    const old = history.filter(({ release }) => this.subject.old.some(({ version }) => version === release));

    const completed: ArgumentChange[] = [];
    for (const change of changes) {
      const all = new Set<Default | undefined>();
      for (const sample of old) all.add(await defaultIn(sample, change.path.replaceAll(".*", "")));
      all.delete(undefined);
      // Where releases differ, no value shows that the argument was left out.
      const [oldDefault] = all.size === 1 ? all : [];
      completed.push({ ...change, ...(typeof oldDefault === "string" && { oldDefault }) });
    }

    const today =
      history.at(-1)?.release === this.subject.today &&
      old.length > 0 &&
      (await newObject(this.subject.today));
    for (const [path, now] of today ? today.defaults : []) {
      const seen = new Set<Default | undefined>([now, undefined]);
      for (const sample of now === COMPUTED ? [] : old) {
        const before = await defaultIn(sample, path);
        if (before === undefined || seen.has(before)) continue;
        seen.add(before);
        const effect = await this.effectOf(type, today as NewObject, path, before);
        // A value that used to be computed has nearly always been set, so only a replacement is worth a line.
        if (effect === "none" || (effect === "update" && before === COMPUTED && now === ZERO)) continue;
        let [last, next] = [sample, sample];
        for (next of history.slice(history.indexOf(sample) + 1)) {
          const value = await defaultIn(next, path);
          if (value !== before && value !== undefined) break;
          last = next;
        }
        completed.push({
          kind: "default-changed",
          path: starred(sample.fields, path),
          since: latestDate(last.release, next.release),
          ...(typeof before === "string" && { oldDefault: before }),
          ...(before === COMPUTED && {
            isComputed: true,
            ...(typeof now === "string" && { newDefault: now }),
          }),
          ...(effect === "replacement" && { replaces: true }),
        });
      }
    }
    return completed;
  }

  private async planNew(type: string, release: string): Promise<NewObject | undefined> {
    const provider = await this.release(release);
    const { fields } = provider.typeSchema(type);
    // Without validation, even blocks that exclude one another can show their defaults in one plan.
    let configuration = new ArgumentMaker({ ...this.subject, types: {} }, provider, type).draft("blocks");
    const answer = await provider.plan(type, null, configuration);
    let planned = answer.errors.length === 0 ? answer.value : null;
    for (const variant of ["blocks", "minimal"] as const) {
      const creation = planned
        ? undefined
        : await new ArgumentMaker(this.subject, provider, type).create(variant);
      if (creation && creation.refusal === undefined) ({ configuration, planned } = creation);
    }
    if (!planned) return undefined;

    const defaults = new Map<string, Default>();
    for (const [path, { type: valueType, optional, computed }] of allFields(fields)) {
      const isSet = (valuesAt(configuration, path)[0] ?? null) !== null;
      const [value] = valuesAt(planned, path);
      if (!optional || typeof valueType !== "string" || path === "id" || isSet || value === undefined) {
        continue;
      }
      defaults.set(path, computed || isUnknown(value) ? COMPUTED : isZero(value) ? ZERO : String(value));
    }
    return { configuration, planned, defaults };
  }

  /** What today's provider plans for an object that has the old default, where the configuration leaves it out. */
  private async effectOf(type: string, { configuration, planned }: NewObject, path: string, before: Default) {
    const provider = await this.release(this.subject.today);
    const { fields } = provider.typeSchema(type);
    const [now] = valuesAt(planned, path);
    const text = typeof before === "string" ? before : "";
    const old = {
      string: before === COMPUTED ? "other" : text,
      number: before === COMPUTED ? Number(now) + 1 : Number(text),
      bool: before === COMPUTED ? !now : text === "true",
    }[fieldAt(fields, path)?.type as "string" | "number" | "bool"];
    const prior = { ...(known(planned, path.split("."), old) as Values), id: "a" };

    const { errors, value, replaces } = await provider.plan(type, prior, configuration);
    if (errors.length > 0) return "update";
    const at = (object: Values | null) => leaves(object, fields).filter(([one]) => one === path);
    if (isSame(at(prior), at(value))) return "none";
    const isForced = replaces.some((steps) =>
      `${path}.`.startsWith(`${steps.filter((step) => typeof step === "string").join(".")}.`),
    );
    return isForced ? "replacement" : "update";
  }
}

function valuesAt(object: Values, path: string): (Value | undefined)[] {
  return path.split(".").reduce<(Value | undefined)[]>(
    (values, name) =>
      values
        .flat()
        .filter(isObject)
        .map((one) => one[name]),
    [object],
  );
}

/** The planned value with null for what is unknown, and with `replacement` at the path. */
function known(value: Value, path: readonly string[] | undefined, replacement: Value): Value {
  if (path?.length === 0) return replacement;
  if (Array.isArray(value)) return value.map((element) => known(element, path, replacement));
  if (!isObject(value)) return isUnknown(value) ? null : value;
  return mapValues(value, (member, name) =>
    known(member, path?.[0] === name ? path.slice(1) : undefined, replacement),
  );
}
