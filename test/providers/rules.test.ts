import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { RULES } from "../../src/providers/rules.js";
import { fixture, FIXTURES, ROOT } from "../support/fixtures.js";
import {
  addressOf,
  atVersion,
  convert,
  entry,
  format4,
  legacy,
  legacyModules,
  MODERN,
  moduleAt,
  refuse,
  resource4,
} from "../support/states.js";

const rulesApplied = ({ diagnostics }) =>
  diagnostics.flatMap(({ message }) => /^Rule (\S+):/.exec(message)?.[1] ?? []);

it("lists every rule file", () => {
  const files = readdirSync(join(ROOT, "src/rules"), { recursive: true }).filter((file) =>
    /^\w+\/(?!shared)/.test(file),
  );
  expect(RULES.map(({ id }) => id).sort()).toEqual(
    files.map((file) => file.replace("/", "-").replace(".ts", "")).sort(),
  );
});

describe.each(RULES)("$id", (rule) => {
  const cases = FIXTURES.filter(
    ({ input, read }) => read("main.tf") && rulesApplied(convert(input, MODERN)).includes(rule.id),
  );

  it("has a fixture, and can be skipped", () => {
    expect(cases).not.toEqual([]);
    for (const { input, read } of cases) {
      const skipped = convert(input, { ...MODERN, skipRules: [rule.id] });
      expect(rulesApplied(skipped)).not.toContain(rule.id);
      expect(skipped.text).not.toBe(read("expected-1.x.tfstate"));
    }
  });

  it("applies from its release on, to its own provider only", () => {
    const [name] = rule.providers;
    const applies = (options) =>
      cases.some(({ input }) => rulesApplied(convert(input, { ...MODERN, ...options })).includes(rule.id));
    expect(applies({ providerVersions: { [name]: rule.since } })).toBe(true);
    expect(applies({ providerVersions: { [name]: `${rule.since}-beta1` } })).toBe(false);
    expect(applies({ providerSources: { [name]: `acme/${name}` } })).toBe(false);
  });
});

it("refuses an unknown ID, and lists the real ones", () => {
  expect(refuse(legacy(), { ...MODERN, skipRules: ["tls"] })[0].message).toContain(
    RULES.map(({ id }) => id).join(", "),
  );
});

describe("google-project-app-engine", () => {
  const project = (id, fields = {}) => ({
    ...atVersion(1, { id, project_id: id, "app_engine.#": "1", "app_engine.0.location_id": "us-central" }),
    ...fields,
  });
  const applications = ({ json }) =>
    json.resources
      .filter(({ type }) => type === "google_app_engine_application")
      .flatMap((resource) =>
        resource.instances.map((object) => [
          addressOf(resource),
          object.index_key,
          object.attributes_flat.id,
        ]),
      );

  it("follows the project's module, index and provider, but not its deposed objects", () => {
    const beta = { provider: "provider.google-beta.eu" };
    const resources = {
      "google_project.p.0": project("zero", beta),
      "google_project.p.1": project("one", { ...beta, deposed: [project("old").primary] }),
    };
    const result = convert(legacyModules([moduleAt(["m"], resources)]), MODERN);
    expect(applications(result)).toEqual([
      ["module.m.google_app_engine_application.p", 0, "zero"],
      ["module.m.google_app_engine_application.p", 1, "one"],
    ]);
    expect(result.json.resources[0].provider).toBe(
      'provider["registry.terraform.io/hashicorp/google-beta"].eu',
    );
    expect(result.having("rule-needs-configuration")[0].message).not.toMatch(/zero|us-central/);
  });

  it("adds no second application for a project, and joins a resource that has room", () => {
    const input = legacy({
      "google_project.p.0": project("zero"),
      "google_project.p.1": project("one"),
      "google_app_engine_application.p.0": entry({ id: "zero" }),
    });
    expect(applications(convert(input, MODERN)).map(([, ...rest]) => rest)).toEqual([
      [0, "zero"],
      [1, "one"],
    ]);
  });

  it("fails rather than take another object's address", () => {
    const input = legacy({
      "google_project.p": project("mine"),
      "google_app_engine_application.p": entry({ id: "other" }),
    });
    expect(refuse(input, MODERN)).toMatchObject([
      { code: "rule-address-taken", address: "google_project.p" },
    ]);
  });
});

describe("google-bigtable-clusters", () => {
  it("changes nothing when it can't do it all", () => {
    const { object, warnings } = convert(
      legacy({ "google_bigtable_instance.a": entry({ cluster_id: "c" }) }),
      MODERN,
    );
    expect(object("google_bigtable_instance.a")).toEqual({
      schema_version: 0,
      attributes_flat: { id: "1", cluster_id: "c" },
    });
    expect(warnings).toEqual(["rule-cannot-repair"]);
  });

  it.each([
    ["3.21.0", 0],
    ["3.22.0", 1],
  ])("writes what google %s can read", (google, version) => {
    const { object } = convert(fixture("google-bigtable-inline").input, {
      ...MODERN,
      providerVersions: { google },
    });
    expect(object("google_bigtable_instance.main")).toMatchObject({
      schema_version: version,
      attributes_flat: { "cluster.0.zone": "us-central1-b" },
    });
  });
});

it("covers deposed objects, and keeps a protection that is switched off", () => {
  const database = entry({ deletion_protection: "false" }, { deposed: [{ id: "old" }] });
  const { instances } = convert(legacy({ "google_sql_database_instance.a": database }), MODERN).json
    .resources[0];
  expect(instances.map((object) => object.attributes_flat.deletion_protection)).toEqual(["false", "true"]);
});

it("repairs typed attributes of a half-upgraded state, and keeps them typed", () => {
  const certificate = {
    id: "1",
    is_ca_certificate: true,
    set_subject_key_id: null,
    subject: [{ common_name: "a", country: "", street_address: [] }],
  };
  const template = { id: "t", name: "t", project: "p", labels: { "a.b": "c" } };
  const { object } = convert(
    format4([
      resource4("tls_self_signed_cert.a", "provider.tls", { attributes: certificate }),
      resource4("google_compute_instance_template.b", "provider.google", {
        schema_version: 1,
        attributes: template,
      }),
    ]),
    MODERN,
  );
  expect(object("tls_self_signed_cert.a").attributes).toMatchObject({
    is_ca_certificate: true,
    set_subject_key_id: false,
    subject: [{ common_name: "a", country: null, street_address: null }],
  });
  expect(object("google_compute_instance_template.b").attributes).toMatchObject({
    id: "projects/p/global/instanceTemplates/t",
    effective_labels: { "a.b": "c" },
  });
});
