import { never } from "../../advice.js";
import type { ArgumentAdvice } from "../../tables.js";

type Row = readonly [types: string, path: string, since: string, oldDefault: string];

/** None of these replaces an object, but each changes it in place unless the old value is written out. */
const ROWS: readonly Row[] = [
  ["cloudwatch_event_target", "ecs_target.*.launch_type", "4.0.0", "EC2"],
  ["default_subnet", "map_public_ip_on_launch", "4.0.0", "false"],
  ["default_vpc", "enable_dns_hostnames", "4.0.0", "false"],
  ["msk_cluster", "encryption_info.*.encryption_in_transit.*.client_broker", "3.0.0", "TLS_PLAINTEXT"],
  ["rds_cluster", "scaling_configuration.*.min_capacity", "3.0.0", "2"],
  ["redshift_cluster", "encrypted", "6.0.0", "false"],
  ["redshift_cluster", "publicly_accessible", "6.0.0", "true"],
];

/** The catalogue sees a changed default in these, but to write out what the object has would be wrong. */
const MISLEADING = [
  // The old provider sent nothing where it stored an empty string or 0.
  ["cloudwatch_event_target", "ecs_target.*.task_count"],
  ["cloudwatch_log_subscription_filter", "distribution"],
  ["emr_instance_group", "ebs_config.*.volumes_per_instance"],
  // Today, a 0 here stops the function.
  ["lambda_function", "reserved_concurrent_executions"],
  // The state has only a hash.
  ["spot_instance_request", "user_data"],
] as const;

export const changedDefaults = (): ArgumentAdvice[] => [
  ...MISLEADING.map(([type, path]): ArgumentAdvice => ({
    kind: "default-changed",
    types: [`aws_${type}`],
    path,
    since: "2.0.0",
    when: never,
  })),
  ...ROWS.map(([type, path, since, oldDefault]): ArgumentAdvice => ({
    kind: "default-changed",
    types: [`aws_${type}`],
    path,
    since,
    oldDefault,
  })),
  {
    kind: "required",
    types: ["aws_rds_cluster", "aws_rds_cluster_instance"],
    path: "engine",
    since: "5.0.0",
    when: (attributes) => ["", "aurora"].includes(attributes.text("engine")),
    how: "It used to default to `aurora`. Give the engine that AWS reports, as any other replaces the database.",
  },
  {
    kind: "required",
    types: ["aws_cloud9_environment_ec2"],
    path: "image_id",
    since: "5.32.0",
    replaces: true,
    when: (attributes) => attributes.text("image_id") === "",
    how: "AWS doesn't report it, so any value replaces the environment unless it is in `ignore_changes`.",
    snippet: ['image_id = "<any valid image>"', "", "lifecycle {", "  ignore_changes = [image_id]", "}"],
  },
  {
    kind: "required",
    types: ["aws_dms_event_subscription"],
    path: "source_type",
    since: "5.31.0",
    replaces: true,
    when: (attributes) => attributes.text("source_type") === "",
    how: "The subscription has none, so any value replaces it unless it is in `ignore_changes`.",
  },
  {
    kind: "required",
    types: ["aws_elasticache_replication_group"],
    path: "auth_token_update_strategy",
    since: "6.0.0",
    when: (attributes) => attributes.text("auth_token") !== "",
    how: "That holds where `auth_token` is set. It used to default to `ROTATE`.",
  },
];
