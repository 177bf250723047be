import { describe, expect, it } from "vitest";
import { convert, entry, legacy, MODERN } from "../support/states.js";

const ZONE = "https://www.googleapis.com/compute/v1/projects/p/zones/europe-west1-b";

describe("a type that is now only in google-beta", () => {
  const type = "google_runtimeconfig_config";
  const input = legacy({ [`${type}.a`]: entry(), "google_compute_network.b": entry({ project: "p" }) });
  const options = { ...MODERN, retypes: { [type]: type } };

  it("is warned of, with the option that moves it", () => {
    const [warning] = convert(input, MODERN).having("resource-type-gone");
    expect(JSON.stringify(warning)).toMatch(/google-beta has it now.*retypes/);
  });

  it("moves there alone, and once", () => {
    const result = convert(input, options);
    expect(result.json.resources.map(({ provider }) => provider)).toEqual([
      'provider["registry.terraform.io/hashicorp/google"]',
      'provider["registry.terraform.io/hashicorp/google-beta"]',
    ]);
    expect(result.warnings).toEqual(["rule-needs-configuration"]);
    expect(convert(result.state, options).changed).toBe(false);
  });
});

it("warns of google_project_services under a pinned provider, with its successor", () => {
  const input = legacy({ "google_project_services.a": entry() });
  const warningsAt = (google) =>
    convert(input, { ...MODERN, providerVersions: { google } }).having("resource-type-gone");
  expect(JSON.stringify(warningsAt("6.49.2"))).toMatch(/2\.20\.3.*google_project_service:/);
  expect(warningsAt("2.20.3")).toEqual([]);
});

it("says what to do with an application that the configuration never had", () => {
  const project = entry({ project_id: "p", "app_engine.#": "1", "app_engine.0.location_id": "us-central" });
  const [warning] = convert(legacy({ "google_project.p": project }), MODERN)
    .having("rule-needs-configuration")
    .filter(({ message }) => message.includes("app-engine"));
  expect(JSON.stringify(warning)).toMatch(/never had an app_engine block.*terraform state rm/);
});

it("leaves an instance to the provider's migration when only the API can name a disk", () => {
  const disks = { "disk.#": "2", "disk.0.image": "a", "disk.1.image": "b" };
  const input = legacy({
    "google_compute_instance.a": entry({ self_link: `${ZONE}/instances/a`, ...disks }),
  });
  const { object, warnings } = convert(input, MODERN);
  expect(object("google_compute_instance.a")).toMatchObject({ schema_version: 0, attributes_flat: disks });
  expect(warnings).toEqual(["rule-cannot-repair"]);
});

it("gives a regional cluster its region as location, and keeps what older providers read", () => {
  const cluster = { region: "europe-west1", zone: "europe-west1-b" };
  const { object, warnings } = convert(legacy({ "google_container_cluster.a": entry(cluster) }), MODERN);
  expect(object("google_container_cluster.a").attributes_flat).toMatchObject({
    ...cluster,
    location: "europe-west1",
  });
  expect(warnings).toEqual([]);
});
