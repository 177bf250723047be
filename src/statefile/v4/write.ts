import { formatProvider, type ProviderConfig } from "../../model/address/provider.js";
import { formatKey } from "../../model/address/traversal.js";
import { writeFlat } from "../../model/attributes/flat.js";
import { writeTyped } from "../../model/attributes/typed.js";
import { Output, type Sink } from "../../json/output.js";
import { quote } from "../../json/quote.js";
import type { JsonObject } from "../../json/value.js";
import { writeJson } from "../../json/write.js";
import { memoize } from "../../util/collections.js";
import { compareText, sortedByKey } from "../../util/order.js";
import {
  compareInstances,
  hasProviderKey,
  type Instance,
  type Resource,
  type RootOutput,
  type State,
} from "../../model/state.js";

export type ResourceOrder = (a: Resource, b: Resource) => number;

const withinModule: ResourceOrder = (a, b) =>
  compareText(a.mode, b.mode) || compareText(a.type, b.type) || compareText(a.name, b.name);
const byModule: ResourceOrder = (a, b) => compareText(a.module.text, b.module.text);

/** Terraform 0.12 leaves ties between modules to chance. */
export const ORDER_OF_0_12: ResourceOrder = (a, b) => withinModule(a, b) || byModule(a, b);
export const ORDER_OF_1_X: ResourceOrder = (a, b) => byModule(a, b) || withinModule(a, b);

/** The start of each field's line. A state has the same few for every object, so they are encoded once. */
function lineStarts<Name extends string>(depth: number, ...names: Name[]): Record<Name, Buffer> {
  const starts = names.map((name) => [name, Buffer.from(`\n${"  ".repeat(depth)}"${name}": `)]);
  return Object.fromEntries(starts) as Record<Name, Buffer>;
}

const STATE = lineStarts(1, "terraform_version", "serial", "lineage", "outputs", "resources");
const OUTPUT = lineStarts(3, "value", "type", "sensitive");
const RESOURCE = lineStarts(3, "module", "mode", "type", "name", "each", "provider", "instances");
const INSTANCE = lineStarts(
  5,
  "index_key",
  "status",
  "deposed",
  "provider",
  "schema_version",
  "attributes",
  "attributes_flat",
  "sensitive_attributes",
  "private",
  "dependencies",
  "depends_on",
);

/** Writes format 4 as Terraform does, down to the order of fields and the white space. */
export function writeState(state: State, order: ResourceOrder, sink: Sink): void {
  const output = new Output(sink);
  // A source address needs escapes, which would take the slow way for each resource.
  const quoted = memoize((provider: ProviderConfig) => Buffer.from(quote(formatProvider(provider))));

  output.ascii('{\n  "version": 4');
  output.field(STATE.terraform_version, true).string(state.terraformVersion);
  output.field(STATE.serial, true).ascii(String(state.serial));
  output.field(STATE.lineage, true).string(state.lineage);
  output.field(STATE.outputs, true).ascii("{");
  sortedByKey(state.outputs).forEach(([name, root], position) => {
    output.key(name, 2, position > 0);
    writeRootOutput(output, root);
  });
  output.close("}", 1, state.outputs.size);
  output.field(STATE.resources, true).ascii("[");
  state.resources.toSorted(order).forEach((resource, position) => {
    output.line(2, position > 0);
    writeResource(output, resource, quoted(resource.provider));
  });
  output.close("]", 1, state.resources.length);
  closeObject(output, state.unknownFields, 0);
  output.ascii("\n");
  output.flush();
}

function writeRootOutput(output: Output, root: RootOutput): void {
  output.ascii("{");
  writeJson(output.field(OUTPUT.value, false), root.value, 3);
  writeJson(output.field(OUTPUT.type, true), root.type, 3);
  if (root.sensitive) output.field(OUTPUT.sensitive, true).ascii("true");
  closeObject(output, root.unknownFields, 2);
}

function writeResource(output: Output, resource: Resource, quotedProvider: Buffer): void {
  const { module, each, instances } = resource;
  output.ascii("{");
  if (module.text !== "") output.field(RESOURCE.module, false).string(module.text);
  output.field(RESOURCE.mode, module.text !== "").string(resource.mode);
  output.field(RESOURCE.type, true).string(resource.type);
  output.field(RESOURCE.name, true).string(resource.name);
  if (each !== undefined) output.field(RESOURCE.each, true).string(each);
  const provider = instances.some(hasProviderKey) ? formatProvider(resource.provider) : undefined;
  if (provider === undefined) output.field(RESOURCE.provider, true).append(quotedProvider);
  output.field(RESOURCE.instances, true).ascii("[");
  let count = 0;
  for (const instance of instances.length > 1 ? instances.toSorted(compareInstances) : instances) {
    output.line(4, count++ > 0);
    writeInstance(output, instance, provider);
  }
  output.close("]", 3, count);
  closeObject(output, resource.unknownFields, 2);
}

function writeInstance(output: Output, instance: Instance, provider: string | undefined): void {
  const { key, tainted, deposed, typed, flat, sensitiveAttributes, dependencies } = instance;
  let count = 0;
  output.ascii("{");
  if (typeof key === "string") output.field(INSTANCE.index_key, count++ > 0).string(key);
  else if (key !== undefined) output.field(INSTANCE.index_key, count++ > 0).ascii(String(key));
  if (tainted) output.field(INSTANCE.status, count++ > 0).string("tainted");
  if (deposed !== undefined) output.field(INSTANCE.deposed, count++ > 0).string(deposed);
  if (provider !== undefined) {
    output.field(INSTANCE.provider, count++ > 0).string(provider + formatKey(instance.providerKey));
  }
  output.field(INSTANCE.schema_version, count > 0).ascii(String(instance.schemaVersion));
  if (typed) writeTyped(output.field(INSTANCE.attributes, true), typed, 5);
  if (flat && flat.size > 0) writeFlat(output.field(INSTANCE.attributes_flat, true), flat, 5);
  if (sensitiveAttributes !== undefined) {
    writeJson(output.field(INSTANCE.sensitive_attributes, true), sensitiveAttributes, 5);
  }
  if (instance.private !== undefined) output.field(INSTANCE.private, true).string(instance.private);
  if (dependencies.length > 0) writeJson(output.field(INSTANCE.dependencies, true), dependencies, 5);
  const dependsOn = instance.instanceDependencies ?? instance.dependsOn;
  if (dependsOn.length > 0) writeJson(output.field(INSTANCE.depends_on, true), dependsOn, 5);
  closeObject(output, instance.unknownFields, 4);
}

function closeObject(output: Output, unknownFields: JsonObject | undefined, depth: number): void {
  if (unknownFields) {
    for (const [name, value] of unknownFields) {
      output.key(name, depth + 1, true);
      writeJson(output, value, depth + 1);
    }
  }
  output.line(depth, false);
  output.ascii("}");
}
