import { block, MOVED_OUT, type Details, type Row } from "./row.js";

const AS_MAP: Details = { how: "It takes a map, not JSON." };

export const goneIn2 = (): Row[] => [
  ["api_gateway_api_key", "stage_key", "aws_api_gateway_usage_plan_key"],
  ["api_gateway_integration api_gateway_method", "request_parameters_in_json", "request_parameters", AS_MAP],
  [
    "api_gateway_integration_response api_gateway_method_response",
    "response_parameters_in_json",
    "response_parameters",
    AS_MAP,
  ],
  ...[
    "adjustment_type",
    "cooldown",
    "metric_aggregation_type",
    "min_adjustment_magnitude",
    "step_adjustment",
  ].map((name): Row => ["appautoscaling_policy", name, `step_scaling_policy_configuration.${name}`]),
  ["autoscaling_policy", "min_adjustment_step", "min_adjustment_magnitude"],
  [
    "cloudfront_distribution",
    "cache_behavior",
    "ordered_cache_behavior",
    { how: "Their order is their precedence." },
  ],
  ["dx_lag", "number_of_connections", "aws_dx_connection_association"],
  ["ecs_service", "placement_strategy", "ordered_placement_strategy"],
  ["elasticache_cluster", "availability_zones", "preferred_availability_zones"],
  ["network_acl", "subnet_id", "subnet_ids"],
  ["redshift_cluster", "enable_logging", "aws_redshift_logging", MOVED_OUT],
  ["redshift_cluster", "bucket_name", "aws_redshift_logging.bucket_name"],
  ["redshift_cluster", "s3_key_prefix", "aws_redshift_logging.s3_key_prefix"],
  ["route53_zone", "vpc_id", "vpc", { snippet: block("vpc", 'vpc_id = "<its vpc_id>"') }],
  ["route53_zone", "vpc_region", "vpc.vpc_region"],
  ["wafregional_byte_match_set", "byte_match_tuple", "byte_match_tuples"],
];

export const goneIn3 = (): Row[] => {
  const listenerRules = "alb_listener_rule lb_listener_rule";
  const condition = block("condition", ...block("path_pattern", 'values = ["<its values>"]'));
  return [
    [
      listenerRules,
      "condition.*.field",
      "condition.path_pattern",
      { how: "For a host, use `condition.host_header`.", snippet: condition },
    ],
    [
      listenerRules,
      "condition.*.values",
      "condition.path_pattern.values",
      { how: "For a host, use `condition.host_header.values`." },
    ],
    [
      "cognito_user_pool",
      "admin_create_user_config.*.unused_account_validity_days",
      "password_policy.temporary_password_validity_days",
    ],
    ["dx_gateway_association_proposal", "vpn_gateway_id", "associated_gateway_id"],
    [
      "emr_cluster",
      "core_instance_count",
      "core_instance_group.instance_count",
      { how: "The new number leaves out the master node." },
    ],
    ["emr_cluster", "core_instance_type", "core_instance_group.instance_type"],
    [
      "emr_cluster",
      "instance_group",
      "core_instance_group",
      { how: "The master has `master_instance_group`, and a task group is an `aws_emr_instance_group`." },
    ],
    ["emr_cluster", "master_instance_type", "master_instance_group.instance_type"],
    ["glue_job", "allocated_capacity", "max_capacity"],
    ["iam_instance_profile", "roles", "role", { snippet: ['role = "<its one role>"'] }],
    ["ssm_maintenance_window_task", "logging_info", "task_invocation_parameters.run_command_parameters"],
    ["ssm_maintenance_window_task", "task_parameters", "task_invocation_parameters"],
  ];
};
