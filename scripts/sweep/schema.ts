// A provider's schema, with attributes, blocks and nested attributes in one form.
import type { AttributeTypes, ValueType } from "../../src/model/attributes/types.js";
import type { WireAttribute, WireBlock, WireSchema } from "./plugin/protocol.js";

export interface Field {
  readonly type: ValueType;
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly isBlock?: boolean;
  /** Set for a block or a nested attribute, whose members have flags of their own. */
  readonly nesting?: "single" | "list" | "set" | "map";
  /** The members of an object, or of the objects in a collection. */
  readonly fields?: Fields;
}

export type Fields = Readonly<Record<string, Field>>;

export interface TypeSchema {
  readonly version: number;
  readonly fields: Fields;
}

export interface ProviderSchema {
  readonly provider: Fields;
  /** By `TYPE` or `data.TYPE`. */
  readonly types: Readonly<Record<string, TypeSchema>>;
}

const NESTINGS = ["single", "single", "list", "set", "map", "single"] as const;

export const mapValues = <T, U>(
  record: Readonly<Record<string, T>>,
  change: (value: T, name: string) => U,
): Record<string, U> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

export const attributeTypes = (fields: Fields): AttributeTypes => mapValues(fields, ({ type }) => type);

export const isArgument = ({ required, optional }: Field): boolean => required === true || optional === true;

export const managedTypes = ({ types }: ProviderSchema): string[] =>
  Object.keys(types)
    .filter((type) => !type.startsWith("data."))
    .sort();

/** Each field at any depth, by its names without indexes, such as `disk.size`. */
export function allFields(fields: Fields, prefix = ""): [string, Field][] {
  return Object.entries(fields).flatMap(([name, field]) => [
    [prefix + name, field] as [string, Field],
    ...allFields(field.fields ?? {}, `${prefix}${name}.`),
  ]);
}

export function fieldAt(fields: Fields, path: string): Field | undefined {
  return path
    .split(".")
    .reduce<Partial<Field> | undefined>((field, name) => field?.fields?.[name], { fields }) as
    Field | undefined;
}

export const typeOf = ({ version = 0, block }: WireSchema): TypeSchema => ({
  version,
  fields: fieldsOf(block),
});

export function fieldsOf({ attributes, blocks = [] }: WireBlock = { attributes: [] }): Fields {
  const fields: [string, Field][] = [
    ...attributes.map((attribute): [string, Field] => [attribute.name, attributeField(attribute)]),
    ...blocks.map(({ name, block, nesting, min }): [string, Field] => [
      name,
      {
        ...nested(block, nesting),
        isBlock: true,
        ...(min ? { required: true } : { optional: true }),
      },
    ]),
  ];
  return Object.fromEntries(fields.sort(([one], [other]) => (one < other ? -1 : 1)));
}

function attributeField({ type, nested: inner, required, optional, computed }: WireAttribute): Field {
  const flags = { required, optional, computed };
  return inner
    ? { ...nested(inner, inner.nesting), ...flags }
    : plain(JSON.parse(type ?? "") as ValueType, flags);
}

function nested(block: WireBlock, mode: number): Field {
  const [fields, nesting = "single"] = [fieldsOf(block), NESTINGS[mode]];
  const object: ValueType = ["object", attributeTypes(fields)];
  return { type: nesting === "single" ? object : [nesting, object], nesting, fields };
}

/** The schema says nothing of the members of a plain object, so they count as optional where it is an argument. */
function plain(type: ValueType, flags: Omit<Field, "type">): Field {
  const element = typeof type !== "string" && type[0] !== "object" && type[0] !== "tuple" ? type[1] : type;
  if (typeof element === "string" || element[0] !== "object") return { type, ...flags };
  const inner = isArgument({ type, ...flags }) ? { optional: true } : { computed: true };
  return { type, ...flags, fields: mapValues(element[1], (member) => plain(member, inner)) };
}
