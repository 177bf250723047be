import { expect, it } from "vitest";
import {
  addressOf,
  atVersion,
  convert,
  dependingOn,
  entry,
  format4,
  legacy,
  legacyModules,
  MODERN,
  moduleAt,
  resource4,
  sourced,
} from "../support/states.js";

const SECRET = "planted-secret";
const ESTATE = legacyModules([
  moduleAt([], {
    "aws_eip.a": entry({ vpc: "true" }, { depends_on: ["module.m"] }),
    "aws_eip.classic": entry({ vpc: "false" }),
    "aws_db_instance.1st": atVersion(0, { name: SECRET, identifier: SECRET, resource_id: "db-1" }),
    "cloudflare_record.a": entry({ value: SECRET }),
  }),
  moduleAt(["m"], {
    "aws_eip.b": entry({ vpc: "true" }, { provider: "provider.aws" }),
    "github_team.a": dependingOn("local.x"),
  }),
]);
const OPTIONS = { ...MODERN, renames: { "aws_db_instance.1st": "aws_db_instance.first" } };
const { todo, state } = convert(ESTATE, OPTIONS);
const ofKind = (kind, items = todo) => items.filter((item) => item.kind === kind);

it("names each argument that is set and gone, with its replacement, once for all addresses", () => {
  expect(ofKind("remove-argument")).toMatchObject([
    {
      type: "aws_db_instance",
      argument: "name",
      replacement: "db_name",
      addresses: ["aws_db_instance.first"],
    },
    {
      type: "aws_eip",
      argument: "vpc",
      replacement: "domain",
      addresses: ["aws_eip.a", "module.m.aws_eip.b"],
    },
  ]);
});

it("leaves out what the given provider still takes", () => {
  expect(
    ofKind("remove-argument", convert(ESTATE, { ...OPTIONS, providerVersions: { aws: "4.0.0" } }).todo),
  ).toEqual([]);
});

it("gives each module the sources that it needs", () => {
  const sources = ofKind("required-providers").map(({ addresses, snippet }) => [
    addresses,
    snippet.match(/(?<=source = ")[^"]+/g),
  ]);
  expect(sources).toEqual([
    [[""], ["hashicorp/aws", "cloudflare/cloudflare"]],
    [["module.m"], ["hashicorp/aws", "integrations/github"]],
  ]);
});

it("has renamed blocks, gone types, changed meanings and unresolved dependencies, the most harmful first", () => {
  expect(todo[0]).toMatchObject({
    kind: "rename-block",
    addresses: ["aws_db_instance.1st"],
    replacement: "aws_db_instance.first",
  });
  expect(ofKind("replace-type")).toMatchObject([
    { type: "cloudflare_record", replacement: "cloudflare_dns_record" },
  ]);
  expect(ofKind("changed-meaning")).toContainEqual(
    expect.objectContaining({ type: "aws_db_instance", argument: "id" }),
  );
  expect(todo.slice(-2)).toMatchObject([
    { text: expect.stringContaining("`module.m.local.x`"), addresses: ["module.m.github_team.a"] },
    { text: expect.stringContaining("`module.m`"), addresses: ["aws_eip.a"] },
  ]);
});

it("holds no value", () => {
  expect(JSON.stringify(todo)).not.toContain(SECRET);
});

it("is the same from the upgraded state, as far as that still tells", () => {
  const lasting = (items) =>
    items.filter(({ kind }) => kind !== "rename-block" && kind !== "unresolved-dependency");
  expect(convert(state, MODERN).todo).toEqual(lasting(todo));
});

it("asks for a block for each object that a rule added", () => {
  const project = atVersion(1, {
    id: "p",
    project_id: "p",
    "app_engine.#": "1",
    "app_engine.0.location_id": "us",
    "app_engine.0.auth_domain": "a",
  });
  const result = convert(legacy({ "google_project.p": project }), MODERN);
  const added = result.json.resources.map(addressOf).filter((address) => address !== "google_project.p");
  expect(ofKind("declare-block", result.todo).flatMap(({ addresses }) => addresses)).toEqual(added);
});

it("is empty for a state that today's Terraform wrote, and has only renames at 0.12", () => {
  const current = format4([resource4("aws_eip.a", sourced("aws"), { attributes: { id: "1" } })], {
    terraform_version: "1.15.5",
  });
  expect(convert(current, MODERN).todo).toEqual([]);
  expect(convert(ESTATE, { renames: OPTIONS.renames }).todo).toEqual([todo[0]]);
});

it("warns of a modern object that lacks the key of a required argument, where the provider's version is known", () => {
  const upgradeImage = (disk, providerVersions) => {
    const image = resource4("azurerm_image.a", sourced("azurerm"), {
      attributes: { id: "1", hyper_v_generation: "V1", os_disk: [disk], zone_resilient: false },
    });
    const result = convert(format4([image], { terraform_version: "0.15.5" }), {
      ...MODERN,
      providerVersions,
    });
    expect(result.changed).toBe(false);
    return [...result.diagnostics.map(({ code }) => code), ...result.todo.map(({ argument }) => argument)];
  };
  const known = { azurerm: "4.1.0" };
  expect(upgradeImage({}, known)).toEqual(["configuration-must-change", "os_disk.storage_type"]);
  expect(upgradeImage({ storage_type: "Standard_LRS" }, known)).toEqual([]);
  expect(upgradeImage({}, { azurerm: "3.1.0" })).toEqual([]);
  expect(upgradeImage({}, {})).toEqual([]);
});

it("asks nothing for a deposed object", () => {
  const input = legacy({ "aws_eip.a": entry({}, { deposed: [entry({ vpc: "true" }).primary] }) });
  expect(ofKind("remove-argument", convert(input, MODERN).todo)).toEqual([]);
});

it("names a provider's source where it is configured too, but never Terraform's own", () => {
  const resources = {
    "null_resource.a": entry({}, { provider: "provider.null" }),
    "terraform_data.b": entry(),
  };
  expect(
    ofKind("required-providers", convert(legacyModules([moduleAt(["m"], resources)]), MODERN).todo),
  ).toMatchObject([{ addresses: ["", "module.m"], snippet: expect.not.stringContaining("builtin") }]);
});

it("puts what would replace an object before what wouldn't, whatever its kind", () => {
  const input = legacy({
    "aws_eip.a": entry({ vpc: "true" }),
    "azurerm_image.b": entry({ "os_disk.#": "1", "os_disk.0.os_type": "Linux" }),
  });
  expect(convert(input, MODERN).todo.slice(0, 2)).toMatchObject([
    { kind: "add-argument", losesObject: true },
    { kind: "remove-argument", losesObject: false },
  ]);
});
