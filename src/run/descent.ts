import { isJsonList, isJsonObject, type JsonValue } from "../json/value.js";
import { compactJson } from "../json/write.js";
import { formatKey } from "../model/address/traversal.js";
import { decodeTyped } from "../model/attributes/typed.js";
import { deriveLineage } from "../model/lineage.js";
import { flatInForce, type Instance, type State } from "../model/state.js";
import { loadState } from "../statefile/load.js";
import { decodeInput, readStored, type Format } from "../statefile/read.js";
import { stampFor1x } from "../upgrade/passes/header.js";
import { groupBy } from "../util/collections.js";

// Whether one state is no more than an upgrade of another, when the options of that upgrade are not known.
// Options change names, providers and the attributes that rules repair, so this looks at everything else.

export interface Parsed {
  readonly format: Format;
  readonly state: State;
}

export function parseState(input: Buffer): Parsed | undefined {
  const bytes = decodeInput(input).value;
  const stored = bytes && readStored(bytes).value;
  return stored && { format: stored.format, state: loadState(stored).value };
}

/** Terraform stamps each state that it writes with its own version, and raises the serial if anything changed. */
export function findOtherHeader(original: State, later: State): string | undefined {
  if (later.lineage !== original.lineage && (original.lineage || deriveLineage(original)) !== later.lineage) {
    return "its lineage is another";
  }
  if (later.serial !== original.serial && later.serial !== original.serial + 1n) {
    return `its serial is ${String(later.serial)}, and was ${String(original.serial)} before the upgrade`;
  }
  const stamps = [original, stampFor1x(original)].map(({ terraformVersion }) => terraformVersion);
  return stamps.includes(later.terraformVersion) ? undefined : "another release of Terraform has written it";
}

export interface Tolerance {
  /** One upgrade of the original. An object that is in it needs no further proof. */
  readonly result?: State | undefined;
  /** Whether a rule may have changed an attribute. By default, it may have changed any. */
  readonly mayChange?: (type: string, attribute: string) => boolean;
  /** Whether a rule may have added or removed attributes and left the object flat. By default, it may. */
  readonly mayEdit?: (type: string) => boolean;
}

/** What shows that something other than an upgrade has written `later`. */
export function findOtherWrite(original: State, later: State, tolerance: Tolerance): string | undefined {
  const header = findOtherHeader(original, later);
  if (header !== undefined) return header;
  if (outputsOf(original) !== outputsOf(later)) return "its outputs differ";

  const [before, after] = [objectsOf(original), objectsOf(later)];
  const [gone, added] = [without(before, after), without(after, before)];
  if (added.length < gone.length) return "it lacks an object that was there";

  // What is left must have been repaired, or added from the attributes of another object.
  const doubtful = tolerance.result ? without(added, objectsOf(tolerance.result)) : added;
  const texts = new Set(before.flatMap((object) => [...object.texts.values()]));
  // Providers have moved from names to paths that end in them.
  if (doubtful.some(({ id }) => !texts.has(id) && !texts.has(id.slice(id.lastIndexOf("/") + 1)))) {
    return "it has an object that was not there";
  }
  // A typed object may have been updated by the very Terraform whose stamp the original has.
  const typed = new Set(gone.filter(({ isFlat }) => !isFlat).map(({ type, id }) => `${type} ${id}`));
  const isEdited =
    doubtful.some(({ type, id }) => typed.has(`${type} ${id}`)) ||
    doubtful.some(editedBeyond(gone, tolerance));
  // An object that was added may share the taint of the one that it came from.
  const taints = countTainted(added) - countTainted(gone);
  return isEdited || taints < 0 || taints > added.length - gone.length
    ? "the record of an object differs"
    : undefined;
}

interface ComparedObject {
  readonly type: string;
  readonly id: string;
  readonly isFlat: boolean;
  readonly isTainted: boolean;
  /** Every flat attribute, or the strings among the typed ones, under flat keys. */
  readonly texts: ReadonlyMap<string, string>;
  /** Equal for objects that differ in their names and providers at most. */
  readonly fingerprint: string;
}

function objectsOf({ resources }: State): ComparedObject[] {
  const managed = resources.filter(({ mode }) => mode === "managed");
  return managed.flatMap(({ type, instances }) => instances.map((instance) => toCompared(type, instance)));
}

function toCompared(type: string, instance: Instance): ComparedObject {
  const { key, tainted, deposed } = instance;
  const flat = flatInForce(instance);
  const typed = instance.typed && decodeTyped(instance.typed);
  const texts = new Map<string, string>();
  for (let at = 0; flat && at < flat.size; at++) texts.set(flat.keyAt(at), flat.textAt(at));
  for (const [name, value] of typed ?? []) addStrings(texts, name, value);
  const attributes = typed ? compactJson(typed) : [...texts];
  const fingerprint = JSON.stringify([type, formatKey(key), tainted, deposed, attributes]);
  return { type, id: texts.get("id") ?? "", isFlat: !typed, isTainted: tainted, texts, fingerprint };
}

function addStrings(texts: Map<string, string>, path: string, value: JsonValue): void {
  if (typeof value === "string") texts.set(path, value);
  if (!isJsonList(value) && !isJsonObject(value)) return;
  for (const [step, inner] of value.entries()) addStrings(texts, `${path}.${String(step)}`, inner);
}

/** Each object of `others` cancels one that is equal to it. */
function without(objects: readonly ComparedObject[], others: readonly ComparedObject[]): ComparedObject[] {
  const unpaired = groupBy(others, ({ fingerprint }) => fingerprint);
  return objects.filter(({ fingerprint }) => unpaired.get(fingerprint)?.pop() === undefined);
}

/** Gives a test for an object that differs from all the originals of its type in a way that no rule could cause. */
function editedBeyond(
  originals: readonly ComparedObject[],
  { mayChange = () => true, mayEdit = () => true }: Tolerance,
): (object: ComparedObject) => boolean {
  const entries = originals.flatMap(({ type, texts }) =>
    Array.from(texts, ([name, text]) => ({ type, name, text })),
  );
  const known = new Map(
    Array.from(
      groupBy(entries, ({ type, name }) => `${type} ${name}`),
      ([attribute, same]) => [attribute, new Set(same.map(({ text }) => text))],
    ),
  );
  return ({ type, isFlat, texts }) =>
    (isFlat && !mayEdit(type)) ||
    [...texts].some(
      ([name, text]) => known.get(`${type} ${name}`)?.has(text) === false && !mayChange(type, name),
    );
}

function countTainted(objects: readonly ComparedObject[]): number {
  return objects.filter(({ isTainted }) => isTainted).length;
}

function outputsOf({ outputs }: State): string {
  return Array.from(outputs.values(), ({ value }) => compactJson(value))
    .sort()
    .join("\n");
}
