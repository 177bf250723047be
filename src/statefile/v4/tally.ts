import {
  MAX_CONTAINERS,
  MAX_INPUT_BYTES,
  MAX_NESTING,
  MAX_SLICED_VALUES,
  MAX_STRING_BYTES,
  MAX_VALUES,
  MAX_VALUES_IN_SLICE,
} from "../../json/limits.js";
import { ObjectSlice } from "../../json/slice.js";
import { isJsonList, isJsonObject, JsonNumber, type JsonTemplate } from "../../json/value.js";
import type { FlatAttributes } from "../../model/attributes/flat.js";
import { Expanded } from "../../model/attributes/typed.js";
import { hasProviderKey, type Instance, type Resource, type State } from "../../model/state.js";
import { memoizeLast } from "../../util/collections.js";

/** An escape such as `\u003c` is the most that one UTF-16 unit becomes. */
const BYTES_PER_UNIT = 6;
/** More than all the field names, numbers and white space of the header, an output, a resource or an instance. */
const FRAME_BYTES = 420;
/** The white space and punctuation of one flat attribute or one dependency. */
const LINE_BYTES = 16;
/** Unicode's composed form of a text has at most so many times its bytes. */
const MOST_GROWTH_BY_COMPOSING = 3;

function mostBytesOf(flat: FlatAttributes): number {
  if (flat instanceof ObjectSlice) return flat.mostBytes;
  let bytes = flat.input?.mostBytes ?? 0;
  for (const { key, text = "" } of flat.changes) {
    bytes += (key.length + text.length) * BYTES_PER_UNIT + 4 + LINE_BYTES;
  }
  return bytes;
}

/** Upper bounds of what a reader will count in a written state. They take no sorting, decoding or copying. */
export class Tally {
  bytes = 0;
  values = 0;
  containers = 0;
  /** This one is exact. */
  slicedValues = 0;
  /** No more than the numbers alone take. Without their exponents, they can be hundreds of times as long. */
  digits = 0;
  /** Whether one string, one slice or the nesting may be past its limit. */
  private hasLargePart = false;

  /** What lies inside typed attributes, without adding it. Neighbours mostly share one template. */
  private readonly measure = memoizeLast((attributes: JsonTemplate) => {
    const { bytes, values, containers } = this;
    this.json(attributes, 5);
    const inside = { bytes: this.bytes - bytes, values: this.values - values - 1 };
    [this.bytes, this.values, this.containers] = [bytes, values, containers];
    return inside;
  });

  constructor(state: State) {
    this.frame(7, 3, state.unknownFields, 0);
    this.text(state.terraformVersion);
    this.text(state.lineage);
    for (const [name, { value, type, unknownFields }] of state.outputs) {
      this.frame(2, 1, unknownFields, 2);
      this.text(name);
      this.json(value, 3);
      this.json(type, 3);
    }
    for (const resource of state.resources) this.resource(resource);
  }

  get isWithinLimits(): boolean {
    return (
      !this.hasLargePart &&
      this.bytes <= MAX_INPUT_BYTES &&
      this.values <= MAX_VALUES &&
      this.containers <= MAX_CONTAINERS &&
      this.slicedValues <= MAX_SLICED_VALUES
    );
  }

  private resource({ module, type, name, provider, instances, unknownFields }: Resource): void {
    this.frame(8, 2, unknownFields, 2);
    const { source = provider.name, alias = "" } = provider;
    // A source address is escaped twice: once in the provider's address, and again as JSON.
    const providerLength = provider.module.text.length + 2 * source.length + alias.length;
    this.units(module.text.length + type.length + name.length + providerLength);
    const isOnInstances = instances.some(hasProviderKey);
    for (const instance of instances) {
      if (isOnInstances) this.units(providerLength + 2 * String(instance.providerKey).length);
      this.instance(instance, isOnInstances);
    }
  }

  private instance(instance: Instance, hasProvider: boolean): void {
    const { key, typed, flat, sensitiveAttributes } = instance;
    const fields = 2 + Number(key !== undefined) + Number(instance.tainted) + Number(hasProvider);
    this.frame(fields, 1, instance.unknownFields, 4);
    if (typeof key === "string") this.text(key);
    if (instance.deposed !== undefined) this.json(instance.deposed, 5);
    if (instance.private !== undefined) this.json(instance.private, 5);
    if (sensitiveAttributes !== undefined) this.json(sensitiveAttributes, 5);
    this.addresses(instance.dependencies);
    this.addresses(instance.instanceDependencies ?? instance.dependsOn);
    if (typed instanceof ObjectSlice) this.slice(typed.values, typed.mostBytes);
    else if (typed) {
      const { values, bytes } = this.measure(typed instanceof Expanded ? typed.template : typed);
      const strings = typed instanceof Expanded ? MOST_GROWTH_BY_COMPOSING * mostBytesOf(typed.flat) : 0;
      this.bytes += bytes;
      this.slice(values, strings);
    }
    if (flat) this.slice(flat.size, mostBytesOf(flat));
  }

  /** Nearly every object has such a list, so it skips the general walk. */
  private addresses(list: readonly string[]): void {
    if (list.length === 0) return;
    this.values += list.length + 1;
    this.containers++;
    this.bytes += (list.length + 1) * LINE_BYTES;
    for (const address of list) this.text(address);
  }

  private slice(values: number, bytes: number): void {
    this.values++;
    this.slicedValues += values;
    this.bytes += bytes;
    this.hasLargePart ||= values > MAX_VALUES_IN_SLICE || bytes > MAX_STRING_BYTES;
  }

  private frame(values: number, containers: number, unknown: State["unknownFields"], depth: number): void {
    this.bytes += FRAME_BYTES;
    this.values += values;
    this.containers += containers + (unknown?.size ?? 0);
    if (unknown) this.json(unknown, depth);
  }

  private json(value: JsonTemplate, depth: number): void {
    this.values++;
    // Its own line, with a comma or a colon, and a word, two quotes or two brackets.
    this.bytes += 2 * depth + 10;
    if (typeof value === "string") this.text(value);
    else if (value instanceof JsonNumber) {
      this.bytes += value.text.length;
      this.digits += value.text.length;
    } else if (isJsonObject(value)) {
      this.container(value.size, depth);
      value.forEach((member, key) => {
        this.text(key);
        this.json(member, depth + 1);
      });
    } else if (isJsonList(value)) {
      this.container(value.length, depth);
      for (const item of value) this.json(item, depth + 1);
    }
  }

  private container(size: number, depth: number): void {
    if (size > 0) this.containers++;
    this.bytes += 2 * depth;
    this.hasLargePart ||= depth >= MAX_NESTING;
  }

  private text(text: string): void {
    this.units(text.length);
  }

  private units(count: number): void {
    this.bytes += count * BYTES_PER_UNIT + 2;
    this.hasLargePart ||= count * BYTES_PER_UNIT > MAX_STRING_BYTES;
  }
}
