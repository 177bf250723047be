import * as z from "zod/mini";
import type { AttributeTypes, ValueType } from "../model/attributes/types.js";

// One resource type, as `terraform providers schema -json` describes it.

interface Block {
  attributes?: Record<string, { type?: ValueType; nested_type?: Nested; optional?: boolean }>;
  block_types?: Record<string, { nesting_mode: Nesting; block: Block }>;
}
type Nesting = "single" | "group" | "list" | "set" | "map";
type Nested = Pick<Block, "attributes"> & { nesting_mode: Nesting };

const valueType: z.ZodMiniType<ValueType> = z.lazy(() =>
  z.union([
    z.enum(["string", "number", "bool", "dynamic"]),
    z.tuple([z.enum(["list", "set", "map"]), valueType]),
    z.tuple([z.enum(["tuple"]), z.array(valueType)]),
    z.tuple(
      [z.enum(["object"]), z.record(z.string(), valueType)],
      z.unknown(),
    ) as unknown as z.ZodMiniType<ValueType>,
  ]),
);
const nesting = z.lazy(() => z.enum(["single", "group", "list", "set", "map"]));
const attributes: z.ZodMiniType<Block["attributes"]> = z.lazy(() => {
  const nested = z.object({ attributes, nesting_mode: nesting });
  const attribute = z.object({
    type: z.optional(valueType),
    nested_type: z.optional(nested),
    optional: z.optional(z.boolean()),
  });
  return z.optional(z.record(z.string(), attribute));
});
const block: z.ZodMiniType<Block> = z.lazy(() =>
  z.object({
    attributes,
    block_types: z.optional(z.record(z.string(), z.object({ nesting_mode: nesting, block }))),
  }),
);
const resourceSchema = z.lazy(() => z.object({ version: z.optional(z.number()), block }));

export interface TypeSchema {
  readonly schemaVersion: number;
  readonly attributes: AttributeTypes;
  /** The old SDK adds an `id` that is optional and computed. The plugin framework doesn't. */
  readonly looksLikeFramework: boolean;
}

export function parseTypeSchema(json: unknown): TypeSchema | undefined {
  const { data } = z.safeParse(resourceSchema, json);
  return (
    data && {
      schemaVersion: data.version ?? 0,
      attributes: attributeTypes(data.block),
      looksLikeFramework: data.block.attributes?.id?.optional !== true,
    }
  );
}

function attributeTypes({ attributes = {}, block_types: blocks = {} }: Block): AttributeTypes {
  return Object.fromEntries([
    ...Object.entries(attributes).map(([name, { type, nested_type: nested }]): [string, ValueType] => [
      name,
      nested ? nestedType(nested.nesting_mode, nested) : (type ?? "dynamic"),
    ]),
    ...Object.entries(blocks).map(([name, inner]): [string, ValueType] => [
      name,
      nestedType(inner.nesting_mode, inner.block),
    ]),
  ]);
}

function nestedType(mode: Nesting, inner: Block): ValueType {
  const object: ValueType = ["object", attributeTypes(inner)];
  return mode === "single" || mode === "group" ? object : [mode, object];
}
