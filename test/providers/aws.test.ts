// What the provider makes of each repair is proved in test/terraform/rules. These are the objects that a rule must spare.
import { describe, expect, it } from "vitest";
import { atVersion, convert, entry, format4, legacy, MODERN, resource4 } from "../support/states.js";

function upgraded(type, attributes, { version = 0, aws = undefined, beside = {} } = {}) {
  const input = legacy({ [`${type}.a`]: atVersion(version, attributes), ...beside });
  const result = convert(input, { ...MODERN, providerVersions: aws && { aws } });
  const [{ attributes_flat: flat, schema_version: schemaVersion }] = result.resource(`${type}.a`).instances;
  return { ...result, flat, schemaVersion };
}

describe("a default", () => {
  it.each([
    ["aws_rds_cluster", { engine_mode: "serverless" }],
    ["aws_vpc", { instance_tenancy: "dedicated" }],
    ["aws_alb", { load_balancer_type: "network" }],
    ["aws_kms_key", { key_usage: "SIGN_VERIFY" }],
  ])("is not stored in an %s that tells otherwise", (type, attributes) => {
    expect(upgraded(type, { id: "a", ...attributes }).flat).toEqual({ id: "a", ...attributes });
  });

  it("follows the name of a topic", () => {
    const fifo = (id) => upgraded("aws_sns_topic", { id }).flat.fifo_topic;
    expect([fifo("jobs"), fifo("jobs.fifo")]).toEqual(["false", "true"]);
  });

  it("waits for the release that has its argument", () => {
    const added = (aws) => Object.keys(upgraded("aws_appsync_graphql_api", { id: "a" }, { aws }).flat);
    expect(["5.0.0", "5.1.0", "5.66.0"].map(added)).toEqual([
      ["id"],
      ["id", "visibility"],
      ["api_type", "id", "visibility"],
    ]);
  });
});

describe("a database", () => {
  const database = { id: "main", name: "app" };

  it("stays at a version that the user's provider can read", () => {
    const versionFor = (aws) => upgraded("aws_db_instance", database, { aws }).schemaVersion;
    expect(["3.76.1", "4.67.0", "5.0.0"].map(versionFor)).toEqual([0, 1, 2]);
  });

  it("keeps its id and its old name, and gets what the skipped upgrader adds", () => {
    expect(upgraded("aws_db_instance", database).flat).toEqual({
      ...database,
      identifier: "main",
      db_name: "app",
      delete_automated_backups: "true",
    });
  });

  it("is left to the provider's upgrader where that has an id to copy", () => {
    expect(
      upgraded("aws_db_instance", { ...database, resource_id: "db-1" }, { version: 1 }).schemaVersion,
    ).toBe(1);
  });

  it("is repaired where Terraform 0.12 stored it, too", () => {
    const object = { schema_version: 1, attributes: { ...database, identifier: "main", resource_id: null } };
    const { resource } = convert(format4([resource4("aws_db_instance.a", "provider.aws", object)]), MODERN);
    expect(resource("aws_db_instance.a").instances).toMatchObject([
      { schema_version: 2, attributes: { id: "main", db_name: "app" } },
    ]);
  });
});

describe("a deployment", () => {
  const deployment = { id: "d1", rest_api_id: "api", stage_name: "secret-stage" };
  const stage = (id) => ({ "aws_api_gateway_stage.s": entry({ id }) });
  const warningsOf = (attributes, options) =>
    upgraded("aws_api_gateway_deployment", attributes, options).having("rule-cannot-repair");

  it("warns of its stage, without the name, and adds no object that a plan would destroy", () => {
    const { json, having } = upgraded("aws_api_gateway_deployment", deployment, {
      beside: stage("ags-api-other"),
    });
    expect(json.resources).toHaveLength(2);
    expect(having("rule-cannot-repair")).toMatchObject([
      { message: expect.not.stringContaining("secret-stage") },
    ]);
  });

  it("doesn't where there is no stage, the state has it, or the provider still manages it", () => {
    expect(warningsOf({ ...deployment, stage_name: "" })).toEqual([]);
    expect(warningsOf(deployment, { beside: stage("ags-api-secret-stage") })).toEqual([]);
    expect(warningsOf(deployment, { aws: "5.100.0" })).toEqual([]);
  });
});

it.each([
  ["aws_route53_zone", { name: "." }],
  ["aws_route53_zone", { vpc_id: "vpc-1", "vpc.#": "1", "vpc.77.vpc_id": "vpc-2" }],
  ["aws_iam_instance_profile", { "roles.#": "2", "roles.1": "a", "roles.2": "b" }],
  ["aws_lambda_layer_version", { arn: "layer:lib:1", layer_arn: "layer:lib", skip_destroy: "true" }],
  ["aws_network_acl_rule", { icmp_code: "0", icmp_type: "-1" }],
  [
    "aws_kinesis_firehose_delivery_stream",
    { destination: "redshift", "s3_configuration.#": "1", "s3_configuration.0.prefix": "a" },
  ],
])("leaves an %s with %j as it is", (type, attributes) => {
  const { flat, warnings } = upgraded(type, { id: "a", ...attributes });
  expect({ flat, warnings }).toEqual({ flat: { id: "a", ...attributes }, warnings: [] });
});

it("numbers a set inside a set, and keeps the hashes of what is still a set", () => {
  const { flat } = upgraded("aws_cloudfront_distribution", {
    id: "a",
    "origin.#": "1",
    "origin.55.s3_origin_config.#": "1",
    "origin.55.s3_origin_config.66.origin_access_identity": "identity",
    "restrictions.#": "1",
    "restrictions.77.geo_restriction.#": "1",
    "restrictions.77.geo_restriction.88.restriction_type": "none",
  });
  expect(Object.keys(flat).filter((key) => /identity|type/.test(key))).toEqual([
    "origin.55.s3_origin_config.0.origin_access_identity",
    "restrictions.0.geo_restriction.0.restriction_type",
  ]);
});

it.each([
  ["aws_spot_instance_request", { user_data: "06c9a83cd5893c756d39caec4c6325ae7651a8cb" }, { user_data: "" }],
  ["aws_cloud9_environment_ec2", {}, { image_id: "amazonlinux-2-x86_64" }],
  ["aws_dms_event_subscription", { source_type: "" }, { source_type: "replication-task" }],
])("warns of an %s only where its configuration must prevent a replacement", (type, harmed, safe) => {
  const warnings = (attributes) => upgraded(type, { id: "a", ...attributes }).warnings;
  expect([warnings(harmed), warnings(safe)]).toEqual([["configuration-must-change"], []]);
});

it("never tells a function to keep a reservation of 0, which would now stop it", () => {
  const { todo } = upgraded("aws_lambda_function", { id: "a", reserved_concurrent_executions: "0" });
  expect(todo.filter(({ type }) => type).map(({ kind }) => kind)).toEqual(["changed-meaning"]);
});
