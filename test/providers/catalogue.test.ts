import { expect, it } from "vitest";
import { catalogueOf } from "../../src/providers/catalogue/catalogue.js";
import { readLines } from "../../src/providers/catalogue/lines.js";

it("builds each shape from its differences to the one before", () => {
  const shapes = [
    ["1.0.0", 0, { id: "string", old: "bool", size: "string" }],
    ["2.0.0", 1, { added: "bool", old: null, size: "number" }],
  ];
  expect(readLines(`{"latest":"2.1.0"}\na_b ${JSON.stringify({ shapes })}`).shapes("a_b")).toEqual([
    { since: "1.0.0", schemaVersion: 0, attributes: { id: "string", old: "bool", size: "string" } },
    { since: "2.0.0", schemaVersion: 1, attributes: { added: "bool", id: "string", size: "number" } },
  ]);
});

it.each(["a", "a_b_c", "constructor", ""])("knows nothing of the type %j", (type) => {
  expect(readLines('{"latest":"2.1.0"}\na_b {"gone":["2.0.0","1.9.0"]}').removal(type)).toBeUndefined();
});

it("tells google-beta from google", () => {
  const [google, beta] = ["hashicorp/google", "hashicorp/google-beta"].map(catalogueOf);
  const pathsOf = (catalogue) =>
    catalogue.argumentChanges("google_container_cluster").map(({ path }) => path);

  expect(google.removal("google_runtimeconfig_config")).toEqual({ removedIn: "4.0.0", lastIn: "3.90.1" });
  expect(beta.removal("google_runtimeconfig_config")).toBeUndefined();
  expect(beta.removal("google_firebase_project_location")).toEqual({ removedIn: "5.0.0", lastIn: "4.85.0" });
  expect(beta.removal("google_project_services")).toEqual({ removedIn: "3.0.0", lastIn: "2.20.3" });
  expect(pathsOf(google)).toContain("pod_security_policy_config");
  expect(pathsOf(beta)).toEqual(pathsOf(google).filter((path) => path !== "pod_security_policy_config"));
  expect(beta.latest).toBe(google.latest);
});

it("says that a provider lacks a type only where it lists all of them", () => {
  expect(["null_resource", "null_retired"].map(catalogueOf("hashicorp/null").lacks)).toEqual([false, true]);
  expect(catalogueOf("hashicorp/dns").lacks("dns_a_record_set")).toBe(false);
  expect(catalogueOf("hashicorp/aws").lacks("aws_retired")).toBe(false);
});
