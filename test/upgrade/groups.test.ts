import { describe, expect, it } from "vitest";
import { lockFile } from "../support/schemas.js";
import {
  addressOf,
  convert,
  dependingOn,
  entry,
  format4,
  legacy,
  MODERN,
  refusalCodes,
  resource4,
  sourced,
} from "../support/states.js";

describe("data sources", () => {
  const addresses = ({ json }) => json.resources.map(addressOf);
  const input = legacy({
    "null_resource.a": entry(),
    "data.template_file.t": dependingOn("null_resource.a"),
    "data.unheard_of.u": dependingOn("data.template_file.t"),
    "data.aws_ami.kept": entry(),
    "null_resource.b": dependingOn("data.unheard_of.u"),
  });

  it("of an archived or unknown provider are dropped, and their order is kept", () => {
    const result = convert(input, MODERN);
    expect(addresses(result)).toEqual(["data.aws_ami.kept", "null_resource.a", "null_resource.b"]);
    expect(result.object("null_resource.b").dependencies).toEqual(["null_resource.a"]);
    expect(result.warnings).toEqual([]);
  });

  it("stay where the user names their provider, or a managed object needs it", () => {
    expect(
      addresses(convert(input, { ...MODERN, providerSources: { template: "hashicorp/template" } })),
    ).toContain("data.template_file.t");
    const managed = convert(legacy({ "data.template_file.t": entry(), "template_file.m": entry() }), MODERN);
    expect([addresses(managed), managed.warnings]).toEqual([
      ["data.template_file.t", "template_file.m"],
      ["rule-cannot-repair"],
    ]);
    expect(refusalCodes(legacy({ "data.unheard_of.u": entry(), "unheard_of.m": entry() }), MODERN)).toEqual([
      "unknown-provider",
    ]);
  });

  const typedData = (name, header) =>
    format4(
      [{ ...resource4(`${name}_thing.a`, sourced(name), { attributes: { id: "1" } }), mode: "data" }],
      header,
    );
  const DROP = { ...MODERN, dropDataSources: true };

  it("are dropped on request on a second run too", () => {
    expect(convert(typedData("aws", { terraform_version: "0.13.0" }), DROP).json).toMatchObject({
      serial: 8,
      resources: [],
    });
    expect(convert(typedData("template", { terraform_version: "1.5.7" }), DROP).json.resources).toEqual([]);
  });

  it("stay once today's Terraform has read them, so that a standing check keeps passing", () => {
    expect(convert(typedData("aws", { terraform_version: "1.5.7" }), DROP)).toMatchObject({
      changed: false,
      diagnostics: [{ code: "unused-option" }],
    });
    expect(convert(typedData("template"), MODERN).changed).toBe(false);
  });
});

describe("a resource with a source address", () => {
  const project = (attributes) =>
    format4(
      [
        resource4("google_project.a", sourced("google"), {
          schema_version: 1,
          attributes: { id: "projects/p", project_id: "p", auto_create_network: true, ...attributes },
        }),
      ],
      { terraform_version: "0.13.7" },
    );
  const locked = { ...MODERN, lockFile: lockFile(["registry.terraform.io/hashicorp/google", "6.49.2"]) };

  it("gets the rules once its provider's version is known", () => {
    const old = project({ skip_delete: true });
    expect(convert(old, MODERN).changed).toBe(false);
    const repaired = convert(old, locked);
    expect(repaired.object("google_project.a").attributes).toMatchObject({ deletion_policy: "ABANDON" });
    expect(convert(repaired.state, locked).changed).toBe(false);
  });

  it("stays byte for byte if that provider wrote it, even with a null that a rule would fill", () => {
    const input = project({
      auto_create_network: null,
      deletion_policy: null,
      effective_labels: null,
      terraform_labels: null,
    });
    expect(convert(input, locked)).toMatchObject({ text: input, diagnostics: [] });
  });
});

it("says once that nothing is known of a provider", () => {
  const input = legacy({
    "datadog_monitor.a": entry(),
    "datadog_monitor.b": entry({}, { provider: "datadog.eu" }),
    "data.vault_secret.c": entry(),
    "null_resource.d": entry(),
  });
  expect(convert(input, MODERN).having("provider-unchecked")).toMatchObject([
    { address: "provider.datadog" },
  ]);
});

it("keeps OpenTofu's host where the user gives it, and still knows the provider", () => {
  const options = { ...MODERN, providerSources: { null: "registry.opentofu.org/hashicorp/null" } };
  const { json, state } = convert(legacy({ "null_resource.a": entry() }), options);
  expect(json.resources[0]).toMatchObject({
    provider: 'provider["registry.opentofu.org/hashicorp/null"]',
    instances: [{ attributes: { id: "1" } }],
  });
  expect(convert(state, options)).toMatchObject({ changed: false, diagnostics: [] });
});

it("drops in silence an attribute that another still holds", () => {
  const id = (attributes) =>
    convert(legacy({ "random_id.a": entry({ id: "3q2-7w", byte_length: "4", ...attributes }) }), MODERN);
  expect(id({ b64: "3q2-7w" }).warnings).toEqual([]);
  expect(id({ b64: "3q2-7w" }).object("random_id.a").attributes).toMatchObject({
    b64_url: "3q2-7w",
    b64_std: "3q2+7w==",
  });
  expect(id({ other: "4" }).warnings).toEqual(["attribute-dropped"]);
});
