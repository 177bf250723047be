import { describe, expect, it } from "vitest";
import { lockFile, schemasFile } from "../support/schemas.js";
import {
  atVersion,
  convert,
  entry,
  format4,
  legacy,
  MODERN,
  refusalCodes,
  refuse,
  resource4,
  sourced,
} from "../support/states.js";

describe("sources", () => {
  const input = legacy({ "github_team.a": entry({}, { provider: "module.m.provider.github.work" }) });
  const given = {
    providerSources: { github: "flag/github" },
    lockFile: lockFile(["registry.opentofu.org/lock/github", "1.0.0"]),
    schemas: schemasFile("registry.opentofu.org/schemas/github", { github_team: { isSdk: true } }),
  };

  it.each([
    ["flag", "providerSources", 0],
    ["lock", "the lock file", 1],
    ["schemas", "the schemas file", 2],
    ["integrations", "the built-in table", 3],
  ])("come from %s before the later ones", (namespace, origin, skipped) => {
    const { json, having } = convert(input, {
      ...MODERN,
      ...Object.fromEntries(Object.entries(given).slice(skipped)),
    });
    expect(json.resources[0].provider).toBe(
      `module.m.provider["registry.terraform.io/${namespace}/github"].work`,
    );
    expect(having("provider-source")).toMatchObject([{ message: expect.stringContaining(origin) }]);
  });

  it("are never guessed", () => {
    const messages = refuse(legacy({ "libvirt_domain.a": entry(), "constructor_x.a": entry() }), MODERN).map(
      ({ message }) => message,
    );
    expect(messages).toEqual([
      expect.stringMatching(/providerSources: \{ "libvirt": "dmacvicar\/libvirt" \}$/),
      expect.stringMatching(/"constructor": "NAMESPACE\/TYPE" \}$/),
    ]);
    const twice = lockFile(
      ["registry.terraform.io/hashicorp/github", "1.0.0"],
      ["registry.terraform.io/integrations/github", "2.0.0"],
    );
    expect(refuse(input, { ...MODERN, lockFile: twice })).toMatchObject([
      {
        code: "ambiguous-provider",
        message: expect.stringContaining(
          '"hashicorp/github" } or providerSources: { "github": "integrations/github" }',
        ),
      },
    ]);
  });

  it("know the built-in provider", () => {
    expect(convert(legacy({ "terraform_data.a": entry() }), MODERN).json.resources[0].provider).toBe(
      'provider["terraform.io/builtin/terraform"]',
    );
  });

  it("may have another type than the legacy name, on a second run too", () => {
    const options = {
      ...MODERN,
      providerSources: { my_widget: "acme/widget" },
      providerVersions: { my_widget: "1.0.0" },
    };
    const first = convert(legacy({ "widget_box.a": entry({}, { provider: "provider.my_widget" }) }), options);
    expect(first.json.resources[0].provider).toBe('provider["registry.terraform.io/acme/widget"]');
    expect(convert(first.state, options)).toMatchObject({ changed: false, diagnostics: [] });
  });

  it("get a note when nothing needs them", () => {
    expect(convert(legacy(), { ...MODERN, providerSources: { gihub: "a/b" } }).diagnostics).toMatchObject([
      { code: "unused-option", severity: "note" },
    ]);
  });

  it.each([
    ["invalid-option", { providerSources: { github: "github" } }],
    ["invalid-option", { providerVersions: { github: "~> 4.0" } }],
    ["invalid-option", { expand: ["github_team"] }],
    ["invalid-lock-file", { lockFile: 'provider "a/b" {' }],
    ["invalid-lock-file", { lockFile: "{}" }],
    ["invalid-schemas", { schemas: "Error: no" }],
    ["invalid-schemas", { schemas: '{"provider_schemas":{"aws":{}}}' }],
    [
      "invalid-schemas",
      { schemas: '{"provider_schemas":{"a/github":{"resource_schemas":{"github_team":{"block":5}}}}}' },
    ],
  ])("refuse bad options with %s (%#)", (code, options) => {
    expect(refusalCodes(input, { ...MODERN, ...options })).toEqual([code]);
  });
});

describe("versions", () => {
  const input = legacy({ "random_string.a": entry({ length: "8" }) });
  const old = lockFile(["registry.terraform.io/hashicorp/random", "3.1.0"]);

  it("leave a resource flat for a provider that is still on the old SDK", () => {
    for (const options of [{ lockFile: old }, { providerVersions: { random: "3.4.0-alpha1" } }]) {
      const { object, having } = convert(input, { ...MODERN, ...options });
      expect(object("random_string.a")).toEqual({
        schema_version: 0,
        attributes_flat: { id: "1", length: "8" },
      });
      expect(having("provider-version-assumed")).toEqual([]);
    }
  });

  it("come from the flag before the lock file, and are otherwise noted as the latest", () => {
    expect(
      convert(input, { ...MODERN, lockFile: old, providerVersions: { random: "3.4.0" } }).object(
        "random_string.a",
      ).attributes.length,
    ).toBe(8);
    expect(convert(input, MODERN).having("provider-version-assumed")).toMatchObject([
      { address: "provider.random" },
    ]);
  });

  it.each([
    ["5.13.1", 0],
    ["5.100.0", 1],
    ["6.0.0", 2],
  ])("never get a schema version that aws %s can't read", (aws, version) => {
    const queue = legacy({
      "aws_batch_job_queue.a": entry({ "compute_environments.#": "1", "compute_environments.0": "arn" }),
    });
    const { object, text } = convert(queue, { ...MODERN, providerVersions: { aws } });
    expect(object("aws_batch_job_queue.a").schema_version).toBe(version);
    expect(text).toContain('"arn"');
  });

  it("decide whether a resource type is gone", () => {
    const stack = legacy({ "aws_opsworks_stack.a": entry(), "data.random_gone.a": entry() });
    expect(convert(stack, MODERN).warnings).toEqual(["resource-type-gone"]);
    expect(convert(stack, { ...MODERN, providerVersions: { aws: "5.0.0" } }).warnings).toEqual([]);
  });
});

describe("--schemas", () => {
  const widgets = (type) => ({
    ...MODERN,
    schemas: schemasFile("acme/widget", { widget_box: { attributes: { size: "number" }, ...type } }),
  });
  const box = (version) => legacy({ "widget_box.a": atVersion(version, { size: "3" }) });

  it("types a framework resource, and one on the old SDK only when told to", () => {
    expect(convert(box(0), widgets()).object("widget_box.a").attributes).toEqual({ id: "1", size: 3 });
    expect(convert(box(0), widgets({ isSdk: true })).object("widget_box.a").attributes).toBeUndefined();
    expect(
      convert(box(0), { ...widgets({ isSdk: true }), expand: ["widget_box"] }).object("widget_box.a")
        .attributes.size,
    ).toBe(3);
  });

  it.each([0, 2])("never expands version %i against version 1", (stored) => {
    expect(refuse(box(stored), widgets({ version: 1 }))).toMatchObject([
      { code: "schema-version-mismatch", address: "widget_box.a" },
    ]);
  });

  it("leaves typed attributes of an older version for the provider to upgrade", () => {
    const input = format4([resource4("widget_box.a", "provider.widget", { attributes: { id: "1" } })]);
    expect(convert(input, widgets({ version: 1 })).object("widget_box.a")).toEqual({
      schema_version: 0,
      attributes: { id: "1" },
    });
  });

  it("may be in UTF-16, as PowerShell saves it", () => {
    const schemas = Buffer.from(`\ufeff${widgets().schemas}`, "utf16le");
    expect(convert(box(0), { ...MODERN, schemas }).text).toBe(convert(box(0), widgets()).text);
  });

  it("uses the catalogue's bridge", () => {
    const schemas = schemasFile("hashicorp/random", { random_string: { version: 2 } });
    expect(
      convert(legacy({ "random_string.a": entry() }), { ...MODERN, schemas }).object("random_string.a"),
    ).toMatchObject({ schema_version: 1, attributes: { min_lower: 0 } });
  });
});

describe("half-upgraded format 4", () => {
  it("bridges typed attributes too, and leaves those of a newer provider alone", () => {
    const resources = [
      resource4("random_string.a", "provider.random", { attributes: { id: "1" } }),
      resource4("random_pet.b", "provider.random", { schema_version: 9, attributes: { id: "2" } }),
    ];
    const { object } = convert(format4(resources), MODERN);
    expect(object("random_string.a")).toMatchObject({
      schema_version: 1,
      attributes: { id: "1", min_upper: 0 },
    });
    expect(object("random_pet.b")).toEqual({ schema_version: 9, attributes: { id: "2" } });
  });

  it("never touches a modern resource", () => {
    const data = {
      ...resource4("terraform_remote_state.a", 'provider["terraform.io/builtin/terraform"]', {
        attributes: {},
      }),
      mode: "data",
    };
    const input = format4([
      resource4("tls_self_signed_cert.a", sourced("tls"), { attributes: { id: "1" }, depends_on: ["a.b"] }),
      data,
    ]);
    expect(convert(input, MODERN)).toMatchObject({ text: input, diagnostics: [] });
  });

  it.each([
    ["0.13.0-beta1", "0.13.0"],
    ["0.9.11", "0.13.0"],
    ["1.5.7", "1.5.7"],
  ])("stamps %s as %s", (before, after) => {
    expect(
      convert(format4([resource4("aws_eip.a", "provider.aws")], { terraform_version: before }), MODERN).json
        .terraform_version,
    ).toBe(after);
  });
});
