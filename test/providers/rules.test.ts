import { describe, expect, it } from "vitest";
import { upgrade } from "../../src/index.js";
import { allRules } from "../../src/providers/knowledge.js";
import { fixture, FIXTURES } from "../support/fixtures.js";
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
  textOf,
} from "../support/states.js";

const rulesApplied = ({ changes = [] }) => changes.filter(({ kind }) => kind === "rule").map(({ id }) => id);

it("gives every rule an ID of its own", () => {
  const ids = allRules().map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids.filter((id) => !/^[a-z\d]+(-[a-z\d]+)+$/.test(id))).toEqual([]);
});

const APPLICATIONS = FIXTURES.flatMap(({ name, input, read }) =>
  read("main.tf") ? [...new Set(rulesApplied(upgrade(input, MODERN)))].map((id) => [id, name]) : [],
);

describe.each(APPLICATIONS)("%s in %s", (id, name) => {
  const { input, read } = fixture(name);
  const { since } = allRules().find((rule) => rule.id === id);
  const [provider] = id.split("-");
  const applies = (options) => rulesApplied(upgrade(input, { ...MODERN, ...options })).includes(id);

  it("can be skipped", () => {
    expect(applies({ skipRules: [id] })).toBe(false);
    const { state = "" } = upgrade(input, { ...MODERN, skipRules: [id] });
    expect(textOf(state)).not.toBe(read("expected-1.x.tfstate"));
  });

  it("applies neither before its release, nor to a provider of another source", () => {
    expect(applies({ providerVersions: { [provider]: `${since}-beta1` } })).toBe(false);
    expect(applies({ providerSources: { [provider]: `acme/${provider}` } })).toBe(false);
  });
});

it("applies a rule from its very release on", () => {
  const options = { ...MODERN, providerVersions: { local: "1.4.0" } };
  expect(rulesApplied(convert(fixture("local-before-permissions").input, options))).toEqual([
    "local-file-permissions",
  ]);
});

it("refuses an unknown ID", () => {
  expect(refuse(legacy(), { ...MODERN, skipRules: ["tls"] })).toMatchObject([
    { code: "invalid-option", address: 'skipRules: ["tls"]' },
  ]);
});

it.each([
  ["3.44.0", { id: "1", deletion_protection: "true" }, ["deletion_policy"]],
  ["7.32.0", { id: "1", deletion_protection: "true" }, ["deletion_policy"]],
  ["7.33.0", { id: "1", deletion_protection: "true", deletion_policy: "DELETE" }, []],
])("adds only the defaults that google %s has", (google, present, absent) => {
  const input = legacy({ "google_sql_database_instance.a": entry() });
  const flat = convert(input, { ...MODERN, providerVersions: { google } }).json.resources[0].instances[0]
    .attributes_flat;
  expect(flat).toMatchObject(present);
  expect(Object.keys(flat).filter((name) => absent.includes(name))).toEqual([]);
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
      legacy({ "google_bigtable_instance.a": entry({ cluster_id: "c", project: "p" }) }),
      MODERN,
    );
    expect(object("google_bigtable_instance.a")).toEqual({
      schema_version: 0,
      attributes_flat: { id: "1", cluster_id: "c", project: "p" },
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
