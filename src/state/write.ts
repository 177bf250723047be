import { formatProvider } from "../address/provider.js";
import { writeFlat } from "../attributes/flat.js";
import { decodeTyped } from "../attributes/typed.js";
import { Output, type Sink } from "../json/output.js";
import type { JsonObject, JsonValue } from "../json/value.js";
import { newline, quote, writeJson } from "../json/write.js";
import { memoize } from "../util/collections.js";
import { compareText, sortedByKey } from "../util/order.js";
import { compareInstances, type Instance, type Resource, type RootOutput, type State } from "./model.js";

export type ResourceOrder = (a: Resource, b: Resource) => number;

const withinModule: ResourceOrder = (a, b) =>
  compareText(a.mode, b.mode) || compareText(a.type, b.type) || compareText(a.name, b.name);
const byModule: ResourceOrder = (a, b) => compareText(a.module.text, b.module.text);

/** Terraform 0.12 leaves ties between modules to chance. */
export const ORDER_OF_0_12: ResourceOrder = (a, b) => withinModule(a, b) || byModule(a, b);
export const ORDER_OF_1_X: ResourceOrder = (a, b) => byModule(a, b) || withinModule(a, b);

/** Writes format 4 as Terraform does, down to the order of fields and the white space. */
export function writeState(state: State, order: ResourceOrder, sink: Sink): void {
  const output = new Output(sink);
  const quotedProvider = memoize((provider: Resource["provider"]) => quote(formatProvider(provider)));

  output.text(`{\n  "version": 4,\n  "terraform_version": ${quote(state.terraformVersion)}`);
  output.text(
    `,\n  "serial": ${String(state.serial)},\n  "lineage": ${quote(state.lineage)},\n  "outputs": `,
  );
  writeItems(output, "{}", sortedByKey(state.outputs), 1, ([name, root]) => {
    writeRootOutput(output, name, root);
  });
  output.text(`,\n  "resources": `);
  writeItems(output, "[]", state.resources.toSorted(order), 1, (resource) => {
    writeResource(output, resource, quotedProvider(resource.provider));
  });
  closeObject(output, state.unknownFields, 0);
  output.text("\n");
  output.finish();
}

function writeRootOutput(output: Output, name: string, root: RootOutput): void {
  output.text(`${quote(name)}: {\n      "value": `);
  writeJson(output, root.value, 3);
  writeField(output, "type", root.type, 3);
  if (root.sensitive) writeField(output, "sensitive", true, 3);
  closeObject(output, root.unknownFields, 2);
}

function writeResource(output: Output, resource: Resource, provider: string): void {
  const { module, mode, type, name, each } = resource;
  output.text(module.text === "" ? "{" : `{\n      "module": ${quote(module.text)},`);
  output.text(`\n      "mode": "${mode}",\n      "type": ${quote(type)},\n      "name": ${quote(name)}`);
  if (each !== undefined) writeField(output, "each", each, 3);
  output.text(`,\n      "provider": ${provider},\n      "instances": `);
  writeItems(output, "[]", resource.instances.toSorted(compareInstances), 3, (instance) => {
    writeInstance(output, instance);
  });
  closeObject(output, resource.unknownFields, 2);
}

function writeInstance(output: Output, instance: Instance): void {
  const { key, deposed, typed, flat } = instance;
  output.text("{");
  if (key !== undefined)
    output.text(`\n          "index_key": ${typeof key === "string" ? quote(key) : String(key)},`);
  if (instance.tainted) output.text(`\n          "status": "tainted",`);
  if (deposed !== undefined) output.text(`\n          "deposed": ${quote(deposed)},`);
  output.text(`\n          "schema_version": ${String(instance.schemaVersion)}`);
  if (typed) writeField(output, "attributes", decodeTyped(typed), 5);
  if (flat && flat.size > 0) {
    output.text(`,\n          "attributes_flat": `);
    writeFlat(output, flat, 5);
  }
  if (instance.sensitiveAttributes !== undefined) {
    writeField(output, "sensitive_attributes", instance.sensitiveAttributes, 5);
  }
  if (instance.private !== undefined) output.text(`,\n          "private": "${instance.private}"`);
  if (instance.dependencies.length > 0) writeField(output, "dependencies", instance.dependencies, 5);
  if (instance.dependsOn.length > 0) writeField(output, "depends_on", instance.dependsOn, 5);
  closeObject(output, instance.unknownFields, 4);
}

function writeItems<T>(
  output: Output,
  brackets: "[]" | "{}",
  items: readonly T[],
  depth: number,
  writeItem: (item: T) => void,
): void {
  let before = brackets.charAt(0);
  for (const item of items) {
    output.text(before + newline(depth + 1));
    writeItem(item);
    before = ",";
  }
  output.text(items.length === 0 ? brackets : newline(depth) + brackets.charAt(1));
}

/** A field that follows another. */
function writeField(output: Output, name: string, value: JsonValue, depth: number): void {
  output.text(`,${newline(depth)}${quote(name)}: `);
  writeJson(output, value, depth);
}

function closeObject(output: Output, unknownFields: JsonObject | undefined, depth: number): void {
  if (unknownFields) for (const [name, value] of unknownFields) writeField(output, name, value, depth + 1);
  output.text(`${newline(depth)}}`);
}
