import { formatProvider, type ProviderConfig } from "../../model/address/provider.js";
import { formatKey } from "../../model/address/traversal.js";
import { writeFlat } from "../../model/attributes/flat.js";
import { decodeTyped } from "../../model/attributes/typed.js";
import { Output, type Sink } from "../../json/output.js";
import { quote } from "../../json/quote.js";
import { JsonNumber, type JsonObject, type JsonValue } from "../../json/value.js";
import { writeJson } from "../../json/write.js";
import { memoize } from "../../util/collections.js";
import { compareText, sortedByKey } from "../../util/order.js";
import {
  compareInstances,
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

/** Writes format 4 as Terraform does, down to the order of fields and the white space. */
export function writeState(state: State, order: ResourceOrder, sink: Sink): void {
  const output = new Output(sink);
  // A source address needs escapes, which would take the slow way for each resource.
  const quoted = memoize((provider: ProviderConfig) => Buffer.from(quote(formatProvider(provider))));

  output.ascii('{\n  "version": 4');
  writeField(output, "terraform_version", state.terraformVersion, 1);
  writeField(output, "serial", new JsonNumber(String(state.serial)), 1);
  writeField(output, "lineage", state.lineage, 1);
  startField(output, "outputs", 1);
  writeItems(output, "{}", sortedByKey(state.outputs), 1, ([name, root]) => {
    writeRootOutput(output, name, root);
  });
  startField(output, "resources", 1);
  writeItems(output, "[]", state.resources.toSorted(order), 1, (resource) => {
    writeResource(output, resource, quoted(resource.provider));
  });
  closeObject(output, state.unknownFields, 0);
  output.ascii("\n");
  output.flush();
}

function writeRootOutput(output: Output, name: string, root: RootOutput): void {
  output.string(name);
  output.ascii(": {");
  writeField(output, "value", root.value, 3, false);
  writeField(output, "type", root.type, 3);
  if (root.sensitive) writeField(output, "sensitive", true, 3);
  closeObject(output, root.unknownFields, 2);
}

function writeResource(output: Output, resource: Resource, quotedProvider: Buffer): void {
  const { module, each, instances } = resource;
  output.ascii("{");
  if (module.text !== "") writeField(output, "module", module.text, 3, false);
  writeField(output, "mode", resource.mode, 3, module.text !== "");
  writeField(output, "type", resource.type, 3);
  writeField(output, "name", resource.name, 3);
  if (each !== undefined) writeField(output, "each", each, 3);
  const isOnInstances = instances.some((instance) => instance.providerKey !== undefined);
  const provider = isOnInstances ? formatProvider(resource.provider) : undefined;
  if (!isOnInstances) {
    startField(output, "provider", 3);
    output.append(quotedProvider);
  }
  startField(output, "instances", 3);
  writeItems(
    output,
    "[]",
    instances.length > 1 ? instances.toSorted(compareInstances) : instances,
    3,
    (instance) => {
      writeInstance(output, instance, provider);
    },
  );
  closeObject(output, resource.unknownFields, 2);
}

function writeInstance(output: Output, instance: Instance, provider: string | undefined): void {
  const { key, tainted, deposed, typed, flat, sensitiveAttributes } = instance;
  output.ascii("{");
  if (key !== undefined) {
    writeField(output, "index_key", typeof key === "string" ? key : new JsonNumber(String(key)), 5, false);
  }
  if (tainted) writeField(output, "status", "tainted", 5, key !== undefined);
  if (deposed !== undefined) writeField(output, "deposed", deposed, 5, key !== undefined || tainted);
  const isStarted = key !== undefined || tainted || deposed !== undefined;
  if (provider !== undefined) {
    writeField(output, "provider", provider + formatKey(instance.providerKey), 5, isStarted);
  }
  startField(output, "schema_version", 5, isStarted || provider !== undefined);
  output.ascii(String(instance.schemaVersion));
  if (typed) writeField(output, "attributes", decodeTyped(typed), 5);
  if (flat && flat.size > 0) {
    startField(output, "attributes_flat", 5);
    writeFlat(output, flat, 5);
  }
  if (sensitiveAttributes !== undefined) writeField(output, "sensitive_attributes", sensitiveAttributes, 5);
  if (instance.private !== undefined) writeField(output, "private", instance.private, 5);
  if (instance.dependencies.length > 0) writeField(output, "dependencies", instance.dependencies, 5);
  const dependsOn = instance.instanceDependencies ?? instance.dependsOn;
  if (dependsOn.length > 0) writeField(output, "depends_on", dependsOn, 5);
  closeObject(output, instance.unknownFields, 4);
}

function writeItems<T>(
  output: Output,
  brackets: "[]" | "{}",
  items: readonly T[],
  depth: number,
  writeItem: (item: T) => void,
): void {
  output.ascii(brackets.charAt(0));
  items.forEach((item, position) => {
    output.line(depth + 1, position > 0);
    writeItem(item);
  });
  if (items.length > 0) output.line(depth, false);
  output.ascii(brackets.charAt(1));
}

function startField(output: Output, name: string, depth: number, afterAnother = true): void {
  output.line(depth, afterAnother);
  output.string(name);
  output.ascii(": ");
}

function writeField(
  output: Output,
  name: string,
  value: JsonValue,
  depth: number,
  afterAnother = true,
): void {
  startField(output, name, depth, afterAnother);
  writeJson(output, value, depth);
}

function closeObject(output: Output, unknownFields: JsonObject | undefined, depth: number): void {
  if (unknownFields) for (const [name, value] of unknownFields) writeField(output, name, value, depth + 1);
  output.line(depth, false);
  output.ascii("}");
}
