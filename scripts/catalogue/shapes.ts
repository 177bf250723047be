import stringify from "fast-json-stable-stringify";
import type { Shape } from "../../src/providers/catalogue/catalogue.js";
import { distinct } from "../../src/util/collections.js";
import { attributeTypes, mapValues, type Field, type Fields } from "../sweep/schema.js";
import { earliestDate, latestDate } from "./dates.js";
import type { Sample } from "./history.js";

/** A few types that began on the framework, and that no old state can hold, would be most of the bundle. */
export const MAX_NEW_SHAPE = 4000;

const shapeOf = ({ version, fields }: Pick<Sample, "version" | "fields">, since: string): Shape => ({
  since,
  schemaVersion: version,
  attributes: attributeTypes(fields),
});

/**
 * The old SDK reads typed attributes as well as flat ones, so the date may be early. It must be exact only where the
 * move raised the schema version.
 */
export function frameworkSince(type: string, history: readonly Sample[], known?: string): string | undefined {
  const at = history.findIndex(({ isFramework }) => isFramework);
  const [before, first] = [history[at - 1], history[at]];
  if (!first) return undefined;
  if (known !== undefined) return known;
  const since = first.previous === undefined ? first.release : earliestDate(first.previous, first.release);
  if (before && before.version !== first.version && since !== first.release) {
    console.warn(
      `Find out when ${type} moved to the framework: after ${before.release}, by ${first.release}.`,
    );
    return first.release;
  }
  return since;
}

/** Between two releases that were read, the later one's shape holds, as typing by it drops nothing. */
export function frameworkShapes(history: readonly Sample[], since: string): Shape[] {
  const shapes = history.flatMap((sample, at): Shape[] => {
    const before = history[at - 1];
    // Of the releases on the old SDK, a shape is kept only for the last with each superseded schema version.
    if (!sample.isFramework) {
      return sample.version === history[at + 1]?.version ? [] : [shapeOf(sample, sample.release)];
    }
    if (!before?.isFramework) return [shapeOf(sample, since)];
    const date = before.version === sample.version ? earliestDate : latestDate;
    return [shapeOf(sample, date(before.release, sample.release))];
  });
  const essence = (shape?: Shape): string => stringify([shape?.schemaVersion, shape?.attributes]);
  const isLeftOut = history[0]?.isFramework && essence(shapes.at(-1)).length > MAX_NEW_SHAPE;
  return isLeftOut ? [] : shapes.filter((shape, at) => essence(shape) !== essence(shapes[at - 1]));
}

/**
 * For a rule that types objects of the old SDK: at each schema version, every attribute that any release had. A version
 * that no release here has gets the shape of the next, and the rule's author must check that against the source.
 */
export function ruleShapes(history: readonly Sample[], wanted: readonly number[]): Shape[] {
  return distinct([...wanted])
    .sort((one, other) => one - other)
    .flatMap((version) => {
      const nearest = history.find((sample) => sample.version >= version);
      if (!nearest) return [];
      const alike = history.filter((sample) => sample.version === nearest.version);
      const fields =
        version === nearest.version ? alike.map((sample) => sample.fields).reduce(union) : nearest.fields;
      return shapeOf({ version, fields }, nearest.release);
    });
}

function union(older: Fields, newer: Fields): Fields {
  const merge = (field: Field, name: string): Field => {
    const { type } = field;
    const before = older[name]?.fields;
    if (!field.fields || !before || typeof type === "string" || type[0] === "tuple") return field;
    const fields = union(before, field.fields);
    const object = ["object", attributeTypes(fields)] as const;
    return { ...field, fields, type: type[0] === "object" ? object : [type[0], object] };
  };
  return { ...older, ...mapValues(newer, merge) };
}
