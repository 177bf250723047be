import type { Rule } from "../rule.js";
import { copy, derive, fill, isBehindFramework, only, stamp, typed, warn } from "../verbs.js";

const NEEDS_AWS =
  "Plan with working credentials, even without a refresh, and finish with `terraform apply -refresh-only`";

/** Objects that the provider's own upgraders damage, or can't take. */
export const upgraders = (): Rule[] => [
  // The upgrader for version 0 reads flat attributes by a schema that has no `db_name`, and adds one default.
  {
    id: "aws-db-instance-name",
    types: ["aws_db_instance"],
    since: "4.0.0",
    schemaVersions: [0, 1],
    when: ({ attributes }) => attributes.text("name") !== "",
    steps: [
      copy("name", "db_name"),
      only(({ schemaVersion }) => schemaVersion === 0, fill({ delete_automated_backups: true })),
      () => ({ schemaVersion: 1, needsRelease: "2.49.0" }),
    ],
    summary: "copied name to db_name",
    harm: "A plan without a refresh replaces the database",
  },
  // The upgrader for version 1 only copies `resource_id` to `id`. A refresh finds the database by its old id as well.
  {
    id: "aws-db-instance-id",
    types: ["aws_db_instance"],
    since: "5.0.0",
    schemaVersions: [0, 1],
    when: ({ attributes }) => attributes.text("resource_id") === "",
    steps: [
      derive("identifier", ({ attributes }) => attributes.text("id")),
      only(({ schemaVersion }) => schemaVersion === 0, fill({ delete_automated_backups: true })),
      stamp(2),
    ],
    summary: "brought it to schema version 2, past the upgrader that would blank its id",
    harm: "The database is forgotten, and created again",
  },
  // The upgrader only hashes the indexes anew, and no provider for Terraform 0.12 or later reads those hashes.
  {
    id: "aws-dynamodb-table-version",
    types: ["aws_dynamodb_table"],
    since: "5.47.0",
    schemaVersions: [0],
    steps: [() => ({ schemaVersion: 1, needsRelease: "0.1.0" })],
    summary: "brought it to schema version 1, past an upgrader that fails",
    harm: 'The plan fails with "Got unexpected value from state"',
  },
  // Only tools such as terraformer write this type flat.
  {
    id: "aws-s3-bucket-lifecycle-configuration-old-schema",
    types: ["aws_s3_bucket_lifecycle_configuration"],
    since: "5.86.0",
    when: isBehindFramework,
    steps: [typed],
    summary: "typed its attributes at their own schema version, which the provider upgrades",
    harm: "The provider refuses the flat attributes",
  },
  {
    id: "aws-flow-log-group-name",
    types: ["aws_flow_log"],
    since: "6.0.0",
    schemaVersions: [0],
    steps: [fill({ log_group_name: "" })],
    summary: "stored an empty log_group_name, as the provider's upgrader expects one",
    harm: "The provider crashes",
  },
  {
    id: "aws-ecs-task-definition-hashed",
    types: ["aws_ecs_task_definition"],
    since: "1.3.0",
    schemaVersions: [0],
    steps: [warn("it holds only a hash of its containers, so the provider reads them from AWS", NEEDS_AWS)],
    summary: "warned that the provider's upgrader calls AWS, and changed nothing",
    harm: "Without credentials, the plan fails with no hint of the cause",
  },
  {
    id: "aws-dx-gateway-association-id",
    types: ["aws_dx_gateway_association"],
    since: "2.34.0",
    schemaVersions: [0],
    when: ({ attributes }) => !attributes.has("dx_gateway_association_id"),
    steps: [warn("it lacks the id of the association, so the provider looks that up in AWS", NEEDS_AWS)],
    summary: "warned that the provider's upgrader calls AWS, and changed nothing",
    harm: "Without credentials, the plan fails with no hint of the cause",
  },
];
