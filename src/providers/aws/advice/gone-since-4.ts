import { block, MOVED_OUT, type Row } from "./row.js";

export const goneIn4 = (): Row[] => [
  ["spot_instance_request", "instance_interruption_behaviour", "instance_interruption_behavior"],
];

export const goneIn5 = (): Row[] => {
  const tag = block(
    "tag",
    'key                 = "<its key>"',
    'value               = "<its value>"',
    "propagate_at_launch = true",
  );
  const [firehose, group] = ["kinesis_firehose_delivery_stream", "elasticache_replication_group"];
  const buffered = [
    "extended_s3_configuration.*",
    "extended_s3_configuration.*.s3_backup_configuration.*",
    "redshift_configuration.*.s3_backup_configuration.*",
  ];
  return [
    ["autoscaling_attachment", "alb_target_group_arn", "lb_target_group_arn"],
    [
      "autoscaling_group",
      "tags",
      "tag",
      { how: "Write a block for each tag, or a `dynamic` one.", snippet: tag },
    ],
    ["budgets_budget", "cost_filters", "cost_filter"],
    ["db_instance", "name", "db_name", { snippet: ['db_name = "<its name>"'] }],
    ["ecs_cluster", "capacity_providers", "aws_ecs_cluster_capacity_providers", MOVED_OUT],
    ["ecs_cluster", "default_capacity_provider_strategy", "aws_ecs_cluster_capacity_providers", MOVED_OUT],
    [group, "availability_zones", "preferred_cache_cluster_azs"],
    [group, "cluster_mode.*.num_node_groups", "num_node_groups"],
    [group, "cluster_mode.*.replicas_per_node_group", "replicas_per_node_group"],
    [group, "number_cache_clusters", "num_cache_clusters"],
    [group, "replication_group_description", "description"],
    [
      firehose,
      "s3_configuration",
      "extended_s3_configuration",
      {
        how: "The destination `s3` becomes `extended_s3`. With any other, move the block into that destination's own.",
      },
    ],
    ...buffered.flatMap((path): Row[] => [
      [firehose, `${path}.buffer_interval`, "buffering_interval"],
      [firehose, `${path}.buffer_size`, "buffering_size"],
    ]),
    [
      "msk_cluster",
      "broker_node_group_info.*.ebs_volume_size",
      "broker_node_group_info.storage_info.ebs_storage_info.volume_size",
    ],
    // It stays as a computed attribute, so its presence doesn't tell the state's age.
    [
      "route",
      "instance_id",
      "network_interface_id",
      { when: (attributes) => attributes.text("instance_id") !== "" },
    ],
    ["route_table", "route.*.instance_id", "route.network_interface_id"],
    ["secretsmanager_secret", "rotation_lambda_arn", "aws_secretsmanager_secret_rotation", MOVED_OUT],
    ["secretsmanager_secret", "rotation_rules", "aws_secretsmanager_secret_rotation", MOVED_OUT],
  ];
};

export const goneIn6 = (): Row[] => {
  const stage = [
    ...block("import", "to = aws_api_gateway_stage.this", 'id = "<rest_api_id>/<stage_name>"'),
    "",
    ...block(
      'resource "aws_api_gateway_stage" "this"',
      'rest_api_id   = "<the deployment\'s rest_api_id>"',
      'deployment_id = "<the deployment\'s id>"',
      'stage_name    = "<its stage_name>"',
    ),
  ];
  return [
    ["api_gateway_deployment", "stage_description", "aws_api_gateway_stage.description"],
    [
      "api_gateway_deployment",
      "stage_name",
      "aws_api_gateway_stage",
      { how: "The stage also has `invoke_url` and `execution_arn` now.", snippet: stage },
    ],
    ["batch_compute_environment", "compute_environment_name", "name"],
    ["batch_compute_environment", "compute_environment_name_prefix", "name_prefix"],
    ["batch_job_queue", "compute_environments", "compute_environment_order", { how: "Number them from 0." }],
    [
      "dms_endpoint",
      "s3_settings",
      "aws_dms_s3_endpoint",
      { how: "Import the endpoint there, and take this one out with `terraform state rm`." },
    ],
    ["dx_gateway_association", "vpn_gateway_id", "associated_gateway_id"],
    ["eip", "vpc", "domain", { snippet: ['domain = "vpc"'] }],
    [
      "eks_addon",
      "resolve_conflicts",
      "resolve_conflicts_on_create",
      { how: "There is also `resolve_conflicts_on_update`." },
    ],
    ["flow_log", "log_group_name", "log_destination", { how: "It takes the ARN of the log group." }],
    ["guardduty_organization_configuration", "auto_enable", "auto_enable_organization_members"],
    ["instance spot_instance_request", "cpu_core_count", "cpu_options.core_count"],
    ["instance spot_instance_request", "cpu_threads_per_core", "cpu_options.threads_per_core"],
    [
      "redshift_cluster",
      "logging",
      "aws_redshift_logging",
      { ...MOVED_OUT, when: (attributes) => attributes.isTrue("logging.0.enable") },
    ],
    ["redshift_cluster", "snapshot_copy", "aws_redshift_snapshot_copy", MOVED_OUT],
    [
      "ssm_association",
      "instance_id",
      "targets",
      { snippet: block("targets", 'key    = "InstanceIds"', 'values = ["<its instance_id>"]') },
    ],
  ];
};
