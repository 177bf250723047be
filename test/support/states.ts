import { expect } from "vitest";
import { upgrade } from "../../src/index.js";

export const LINEAGE = "00000000-1111-4222-8333-444444444444";
export const MODERN = { target: "1.x" };

/** A legacy resource entry with one object. */
export function entry(attributes = {}, fields = {}, objectFields = {}) {
  const all = { id: "1", ...attributes };
  return {
    depends_on: [],
    primary: { id: all.id, attributes: all, meta: {}, ...objectFields },
    deposed: [],
    ...fields,
  };
}

export const dependingOn = (...addresses) => entry({}, { depends_on: addresses });
export const atVersion = (version, attributes) =>
  entry(attributes, {}, { meta: { schema_version: String(version) } });
export const moduleAt = (path, resources = {}, outputs = {}) => ({
  path: ["root", ...path],
  outputs,
  resources,
});

export function legacyModules(modules, header = {}) {
  return JSON.stringify(
    { version: 3, terraform_version: "0.11.14", serial: 7, lineage: LINEAGE, modules, ...header },
    null,
    4,
  );
}

export const legacy = (resources = {}, header = {}) => legacyModules([moduleAt([], resources)], header);

export function format4(resources, header = {}) {
  return JSON.stringify({
    version: 4,
    terraform_version: "0.12.31",
    serial: 7,
    lineage: LINEAGE,
    outputs: {},
    resources,
    ...header,
  });
}

export function resource4(address, provider, ...instances) {
  const [type, name] = address.split(".");
  return {
    mode: "managed",
    type,
    name,
    provider,
    instances: instances.map((fields) => ({ schema_version: 0, ...fields })),
  };
}

export const sourced = (name) => `provider["registry.terraform.io/hashicorp/${name}"]`;
export const textOf = (bytes) => Buffer.from(bytes).toString();
export const addressOf = ({ module, mode, type, name }) =>
  [module, mode === "data" && "data", type, name].filter(Boolean).join(".");

/** Upgrades an input that must succeed. */
export function convert(input, options = {}) {
  const result = upgrade(input, options);
  expect(result.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const text = textOf(result.state);
  const json = JSON.parse(text);
  const resource = (address) => json.resources.find((candidate) => addressOf(candidate) === address);
  const having = (code) => result.diagnostics.filter((diagnostic) => diagnostic.code === code);
  const warnings = result.diagnostics
    .filter(({ severity }) => severity === "warning")
    .map(({ code }) => code);
  return {
    ...result,
    text,
    json,
    resource,
    object: (address) => resource(address).instances[0],
    having,
    warnings,
  };
}

/** Upgrades an input that must fail, and gives its errors. */
export function refuse(input, options = {}) {
  const result = upgrade(input, options);
  expect(result).toMatchObject({ ok: false });
  expect(result.state).toBeUndefined();
  return result.diagnostics.filter(({ severity }) => severity === "error");
}

export const refusalCodes = (input, options) => refuse(input, options).map(({ code }) => code);
