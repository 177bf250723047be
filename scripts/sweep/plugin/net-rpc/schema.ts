import type { ValueType } from "../../../../src/model/attributes/types.js";
import { mapValues } from "../../schema.js";
import type { Values } from "../../values.js";
import type { Reply, WireAttribute, WireBlock } from "../protocol.js";
import { ARGUMENTS, resourceConfig, type Caller } from "./client.js";
import { GobReader, INTERFACE, type Boxed } from "./gob.js";

interface OldBlock {
  readonly Attributes?: Record<
    string,
    { Type: Buffer; Required?: boolean; Optional?: boolean; Computed?: boolean }
  >;
  readonly BlockTypes?: Record<string, { Block?: OldBlock; Nesting: number; MinItems?: number }>;
}

const MAP_NESTING = 4;
const ID: WireAttribute = { name: "id", type: '"string"', optional: true, computed: true };

/** The schemas of the provider and of its resource types. They don't tell their versions. */
export async function readSchemas(call: Caller): Promise<Reply> {
  const names = (await call<{ Name: string }[]>("Plugin.Resources", INTERFACE, null)).map(({ Name }) => Name);
  const { Schema } = await call<{ Schema: { Provider: OldBlock; ResourceTypes: Record<string, OldBlock> } }>(
    "Plugin.GetSchema",
    ARGUMENTS,
    { Req: { ResourceTypes: names } },
  );
  const managed: Record<string, { block: WireBlock }> = {};
  for (const [type, old] of Object.entries(Schema.ResourceTypes)) {
    // A block that only the provider sets looks like any other, until one tries to set it.
    const errors = await validate(call, type, everyBlock(old));
    const computed = errors.flatMap(
      (text) => /^"(.*)": this field cannot be set/.exec(text)?.[1]?.replaceAll(".0", "") ?? [],
    );
    const { attributes, blocks } = blockOf(old, computed, "");
    managed[type] = {
      block: { attributes: [ID, ...attributes.filter(({ name }) => name !== "id")], blocks },
    };
  }
  return { diagnostics: [], provider: { block: blockOf(Schema.Provider, [], "") }, managed };
}

export async function validate(call: Caller, type: string, configuration: Values): Promise<string[]> {
  const argument = { Type: type, Config: resourceConfig(configuration) };
  const { Errors = [] } = await call<{ Errors?: { Message: string }[] }>(
    "Plugin.ValidateResource",
    ARGUMENTS,
    argument,
  );
  return Errors.map(({ Message }) => Message);
}

const everyBlock = ({ BlockTypes = {} }: OldBlock): Values =>
  mapValues(BlockTypes, ({ Block = {}, Nesting }) => (Nesting === MAP_NESTING ? {} : [everyBlock(Block)]));

function blockOf(
  { Attributes = {}, BlockTypes = {} }: OldBlock,
  computed: readonly string[],
  prefix: string,
): WireBlock {
  const attributes: WireAttribute[] = Object.entries(Attributes).map(([name, attribute]) => ({
    name,
    type: JSON.stringify(valueType(attribute.Type)),
    required: attribute.Required,
    optional: attribute.Optional,
    computed: attribute.Computed,
  }));
  const blocks = Object.entries(BlockTypes).flatMap(
    ([name, { Block = {}, Nesting: nesting, MinItems: min }]) => {
      const block = blockOf(Block, computed, `${prefix}${name}.`);
      const flags = computed.includes(prefix + name) ? { computed: true } : { optional: true };
      // The old SDK stored a map of blocks as a map of strings.
      if (nesting === MAP_NESTING) attributes.push({ name, type: '["map","string"]', ...flags });
      else if (flags.computed) {
        attributes.push({ name, nested: { attributes: [...block.attributes], nesting }, ...flags });
      } else return { name, block, nesting, min };
      return [];
    },
  );
  return { attributes, blocks };
}

function valueType(encoded: Buffer): ValueType {
  const { name, value } = (new GobReader().read(encoded)[0] as { Impl: Boxed }).Impl;
  const { Kind, ElementTypeT } = value as { Kind?: number; ElementTypeT?: Buffer };
  if (ElementTypeT) {
    return [name.endsWith("List") ? "list" : name.endsWith("Set") ? "set" : "map", valueType(ElementTypeT)];
  }
  const letter = String.fromCharCode(Kind ?? 0);
  return letter === "B" ? "bool" : letter === "N" ? "number" : "string";
}
