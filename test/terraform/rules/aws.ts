import type { Proof } from "./proof.js";

const from = (release, variant = "minimal") => ({ release, variant });
const [V1, V2, V3] = ["1.60.0", "2.70.0", "3.74.1"];
const idOf = (name, kind) => `aws-${name.replaceAll("_", "-")}-${kind}`;

/** The type, an argument that it lacks, and the release. The sweep's object loses the argument if it has it. */
const LATER_ARGUMENTS = [
  ["alb", "load_balancer_type", V1],
  ["alb_target_group", "target_type", V1],
  ["appconfig_configuration_profile", "type", V3],
  ["appsync_graphql_api", "visibility", V2],
  ["athena_named_query", "workgroup", V1],
  ["backup_selection", "not_resources", V2],
  ["cloudfront_distribution", "staging", V2],
  ["cloudwatch_event_permission", "event_bus_name", V2],
  ["cloudwatch_event_rule", "event_bus_name", V2],
  ["codedeploy_app", "compute_platform", V1],
  ["codedeploy_deployment_config", "compute_platform", V1],
  ["cur_report_definition", "report_versioning", V2],
  ["default_subnet", "ipv6_native", V2],
  ["dx_connection", "request_macsec", V2],
  ["ec2_transit_gateway", "multicast_support", V2],
  ["ec2_transit_gateway_route", "blackhole", V1],
  ["ecs_service", "scheduling_strategy", V1],
  ["flow_log", "max_aggregation_interval", V1],
  ["fsx_lustre_file_system", "deployment_type", V2],
  ["fsx_windows_file_system", "deployment_type", V2],
  ["gamelift_fleet", "fleet_type", V1],
  ["kms_key", "customer_master_key_spec", V1],
  ["lambda_function", "package_type", V2],
  ["lambda_layer_version", "skip_destroy", V2],
  ["lambda_layer_version_permission", "skip_destroy", V3],
  ["lb", "load_balancer_type", V1],
  ["lb_target_group", "target_type", V1],
  ["memorydb_cluster", "data_tiering", V3],
  ["nat_gateway", "connectivity_type", V2],
  ["ram_resource_share", "permission_arns", V2],
  ["rds_cluster", "engine_mode", V1],
  ["rds_cluster_instance", "engine", V1],
  ["route53_health_check", "measure_latency", V1],
  ["sagemaker_feature_group", "offline_store_config.table_format", V3],
  ["sagemaker_model", "primary_container.mode", V2, "blocks"],
  ["sagemaker_notebook_instance", "direct_internet_access", V1],
  ["sfn_state_machine", "type", V2],
  ["sns_topic", "fifo_topic", V2],
  ["spot_fleet_request", "on_demand_allocation_strategy", V2],
  ["spot_instance_request", "secondary_private_ips", V2],
  ["sqs_queue", "fifo_queue", V1],
  ["ssm_patch_baseline", "operating_system", V1],
  ["subnet", "ipv6_native", V2],
  ["transfer_server", "domain", V2],
  ["vpc", "instance_tenancy", V1],
  ["vpc_endpoint", "vpc_endpoint_type", V1],
  ["workspaces_directory", "workspace_type", V2],
].map(([name, path, release, variant]) => ({
  rule: idOf(name, "defaults"),
  madeUp: from(release, variant),
  old: { [path]: null },
  harm: "replaced",
  detail: path,
}));

/** The type, a set whose elements are emptied, and the release. */
const LISTS = [
  ["api_gateway_usage_plan", "quota_settings", V1],
  ["api_gateway_vpc_link", "target_arns", V1],
  ["appmesh_virtual_node", "spec.listener", V1],
  ["cloudfront_distribution", "default_cache_behavior", V1],
  ["codebuild_project", "artifacts", V1],
  ["dynamodb_table", "ttl", V1],
  ["ec2_client_vpn_endpoint", "dns_servers", V2],
  ["ecs_service", "service_registries", V1],
  ["elasticache_cluster", "snapshot_arns", V2],
  ["elastictranscoder_pipeline", "content_config", V1],
  ["elastictranscoder_preset", "audio", V1],
  ["emr_cluster", "bootstrap_action", V1],
  ["fsx_lustre_file_system", "network_interface_ids", V2],
  ["kinesis_analytics_application", "inputs.stream_names", V2],
  ["kinesis_firehose_delivery_stream", "cloudwatch_logging_options", V1],
  ["route53_record", "alias", V2],
  ["s3_bucket", "logging", V2, "blocks"],
  ["s3_bucket", "lifecycle_rule.expiration", V1],
  ["ses_event_destination", "kinesis_destination", V1],
  ["vpc_peering_connection", "accepter", V1],
  ["vpc_peering_connection_accepter", "accepter", V1],
  ["vpc_peering_connection_options", "accepter", V1],
  ["waf_byte_match_set", "field_to_match", V1],
  ["waf_size_constraint_set", "field_to_match", V1],
  ["waf_sql_injection_match_set", "field_to_match", V1],
  ["waf_xss_match_set", "field_to_match", V1],
  ["wafregional_size_constraint_set", "field_to_match", V1],
  ["wafregional_xss_match_set", "field_to_match", V1],
  ["wafv2_web_acl_logging_configuration", "redacted_fields", V2, "blocks"],
].map(([name, detail, release, variant = "full"]) => ({
  rule: idOf(name, "lists"),
  madeUp: from(release, variant),
  harm: "emptied",
  detail,
  planNeedsCloud: name === "dynamodb_table",
}));

/** Sets that were lists by aws 1.60, and one of 3.x, as flat attributes. */
const ROOT_DEVICE = {
  "root_block_device.#": "1",
  "root_block_device.1023169747.delete_on_termination": "true",
  "root_block_device.1023169747.volume_size": "8",
};
const INSTANCE = {
  ami: "ami-1",
  instance_type: "t2.micro",
  "security_groups.#": "0",
  "vpc_security_group_ids.#": "0",
};
const OTHER_LISTS = [
  [
    "autoscaling_group",
    { "termination_policies.#": "1", "termination_policies.912102603": "OldestInstance" },
  ],
  ["elb", { "health_check.#": "1", "health_check.4162994118.target": "TCP:80", internal: "false" }],
  ["instance", { ...INSTANCE, ...ROOT_DEVICE }],
  [
    "launch_configuration",
    { image_id: "ami-1", instance_type: "t2.micro", enable_monitoring: "true", ...ROOT_DEVICE },
  ],
  ["spot_instance_request", { ...INSTANCE, source_dest_check: "true", ...ROOT_DEVICE }],
].map(([name, old]) => ({
  rule: idOf(name, "lists"),
  old: { id: "sample", ...old },
  schemaVersion: name === "instance" ? 1 : 0,
  harm: "emptied",
}));

const DATABASE = {
  id: "main",
  identifier: "main",
  engine: "mysql",
  instance_class: "db.t2.micro",
  username: "admin",
};
const CLUSTER = { id: "j-1", name: "jobs", release_label: "emr-5.0.0", service_role: "emr" };
const bootstrapping = (hash, name) => ({
  [`bootstrap_action.${hash}.name`]: name,
  [`bootstrap_action.${hash}.path`]: "s3://boot",
  [`bootstrap_action.${hash}.args.#`]: "1",
  [`bootstrap_action.${hash}.args.0`]: name,
});
const LAYER = "arn:aws:lambda:us-east-1:123456789012:layer:lib";
const GROUP = "arn:aws:logs:us-east-1:123456789012:log-group:app";

export const aws: Proof[] = [
  ...LATER_ARGUMENTS,
  ...LISTS,
  ...OTHER_LISTS,
  {
    rule: "aws-s3-bucket-replication-configuration-lists",
    madeUp: from(V3),
    old: {},
    harm: "emptied",
    detail: "rule",
  },
  { rule: "aws-waf-web-acl-lists", madeUp: from(V1), harm: "updated", detail: "default_action" },
  {
    rule: "aws-emr-cluster-defaults",
    old: CLUSTER,
    harm: "replaced",
    detail: "step",
  },
  {
    rule: "aws-cloud9-environment-ec2-defaults",
    madeUp: from(V2),
    // The checklist deals with the image, which no state can tell.
    old: { image_id: "amazonlinux-2-x86_64" },
    harm: "replaced",
    detail: "connection_type",
  },
  {
    rule: "aws-security-group-description",
    old: { id: "sg-1", name: "web", "ingress.#": "0" },
    schemaVersion: 1,
    harm: "replaced",
    detail: "description",
    onlyWarns: true,
  },
  {
    rule: "aws-instance-security-groups",
    old: { id: "i-1", ami: "ami-1", instance_type: "t2.micro", "vpc_security_group_ids.#": "0" },
    schemaVersion: 1,
    harm: "replaced",
    detail: "security_groups",
  },

  // The provider's upgraders.
  ...[0, 1].flatMap((schemaVersion) => [
    { rule: "aws-db-instance-id", old: DATABASE, schemaVersion, harm: "lost-id", reads: { id: "main" } },
    {
      rule: "aws-db-instance-name",
      old: { ...DATABASE, name: "app", resource_id: "db-1" },
      schemaVersion,
      harm: "replaced",
      detail: "db_name",
      reads: { id: "db-1", db_name: "app", ...(schemaVersion === 0 && { delete_automated_backups: true }) },
    },
  ]),
  {
    rule: "aws-dynamodb-table-version",
    madeUp: from(V1, "blocks"),
    schemaVersion: 0,
    harm: "error",
    detail: "Got unexpected value from state",
    planNeedsCloud: true,
  },
  {
    rule: "aws-s3-bucket-lifecycle-configuration-old-schema",
    old: {
      id: "logs",
      bucket: "logs",
      "rule.#": "1",
      "rule.0.id": "expire",
      "rule.0.status": "Enabled",
      "rule.0.prefix": "log/",
      "rule.0.expiration.#": "1",
      "rule.0.expiration.0.days": "90",
    },
    harm: "error",
    detail: "flatmap",
    reads: { rule: [{ expiration: [{ days: 90 }] }] },
  },
  {
    rule: "aws-flow-log-group-name",
    old: {
      id: "fl-1",
      log_destination: "arn:aws:s3:::logs",
      log_destination_type: "s3",
      traffic_type: "ALL",
      vpc_id: "vpc-1",
    },
    harm: "error",
    detail: "crashed",
  },
  {
    rule: "aws-batch-job-queue",
    old: {
      id: "arn:aws:batch:us-east-1:123456789012:job-queue/jobs",
      arn: "arn:aws:batch:us-east-1:123456789012:job-queue/jobs",
      name: "jobs",
      priority: "1",
      scheduling_policy_arn: "",
      state: "ENABLED",
      "compute_environments.#": "1",
      "compute_environments.0": "arn:aws:batch:us-east-1:123456789012:compute-environment/spot",
    },
    harm: "error",
    detail: "flatmap states cannot be unmarshaled",
    reads: {
      compute_environment_order: [
        { compute_environment: "arn:aws:batch:us-east-1:123456789012:compute-environment/spot", order: 0 },
      ],
    },
  },

  {
    rule: "aws-ecs-task-definition-hashed",
    madeUp: from(V1),
    schemaVersion: 0,
    harm: "needs-cloud",
    onlyWarns: true,
  },
  { rule: "aws-dx-gateway-association-id", madeUp: from(V1), harm: "needs-cloud", onlyWarns: true },

  {
    rule: "aws-emr-cluster-bootstrap-order",
    old: {
      ...CLUSTER,
      "bootstrap_action.#": "2",
      ...bootstrapping("11", "second"),
      ...bootstrapping("22", "first"),
    },
    configuration: {
      ...CLUSTER,
      id: null,
      bootstrap_action: ["first", "second"].map((name) => ({ name, path: "s3://boot", args: [name] })),
    },
    harm: "replaced",
    detail: "bootstrap_action",
    onlyWarns: true,
  },
  {
    rule: "aws-api-gateway-deployment-stage",
    old: { id: "d1", rest_api_id: "api", stage_name: "live" },
    harm: "unmanaged",
    detail: "stage_name",
    onlyWarns: true,
  },

  // Spellings.
  {
    rule: "aws-route53-zone-name",
    old: { id: "Z1", name: "example.com." },
    harm: "replaced",
    detail: "name",
  },
  {
    rule: "aws-route53-resolver-rule-name",
    old: { id: "rslvr-rr-1", domain_name: "example.com.", rule_type: "SYSTEM" },
    harm: "replaced",
    detail: "domain_name",
  },
  {
    rule: "aws-cloudwatch-log-group-arn",
    old: { id: "app", name: "app", arn: `${GROUP}:*` },
    harm: "misread",
    reads: { arn: GROUP },
  },
  {
    rule: "aws-lambda-layer-version-arns",
    old: { id: `${LAYER}:1`, layer_name: "lib", arn: LAYER, layer_arn: `${LAYER}:1` },
    harm: "misread",
    reads: { arn: `${LAYER}:1`, layer_arn: LAYER },
  },
  { rule: "aws-network-acl-rule-icmp", madeUp: from(V2), harm: "error", detail: "a number is required" },
  { rule: "aws-network-acl-rule-icmp", madeUp: from(V3), harm: "error", detail: "a number is required" },
  {
    rule: "aws-sns-sms-preferences-limit",
    madeUp: from(V2),
    old: { monthly_spend_limit: "" },
    harm: "error",
    detail: "a number is required",
  },
  {
    rule: "aws-ssm-activation-expired",
    madeUp: from(V1),
    old: { expired: "" },
    harm: "error",
    detail: "a bool is required",
  },
  { rule: "aws-macie2-member-notification", madeUp: from(V3), harm: "error", detail: "a bool is required" },
  {
    rule: "aws-default-vpc-dhcp-options-servers",
    madeUp: from(V3),
    harm: "error",
    detail: "string is required",
  },

  // Renamed arguments.
  {
    rule: "aws-autoscaling-attachment-target-group",
    old: {
      id: "web-1",
      autoscaling_group_name: "web",
      alb_target_group_arn: "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/1",
    },
    harm: "replaced",
    detail: "lb_target_group_arn",
  },
  ...["aws_dx_gateway_association", "aws_dx_gateway_association_proposal"].map((type) => ({
    rule: "aws-dx-gateway-association-gateway",
    type,
    old: {
      id: "ga-1",
      dx_gateway_id: "dx-1",
      dx_gateway_association_id: "1",
      dx_gateway_owner_account_id: "123456789012",
      vpn_gateway_id: "vgw-1",
    },
    ...(type.endsWith("proposal")
      ? { harm: "replaced", detail: "associated_gateway_id" }
      : { harm: "error", detail: "crashed" }),
  })),
  {
    rule: "aws-elasticache-replication-group-arguments",
    old: {
      id: "cache",
      replication_group_id: "cache",
      replication_group_description: "Sessions",
      engine: "redis",
      number_cache_clusters: "2",
      "security_group_names.#": "0",
    },
    schemaVersion: 1,
    harm: "updated",
    detail: "num_cache_clusters",
    reads: { description: "Sessions", num_cache_clusters: 2 },
  },
  {
    rule: "aws-emr-cluster-groups",
    madeUp: from(V1, "blocks"),
    harm: "replaced",
    detail: "instance_group",
  },
  {
    rule: "aws-emr-instance-group-volumes",
    madeUp: from(V1, "blocks"),
    harm: "replaced",
    detail: "ebs_config",
  },
  {
    rule: "aws-iam-instance-profile-role",
    old: { id: "web", name: "web", path: "/", "roles.#": "1", "roles.397125239": "server" },
    harm: "updated",
    detail: "role",
  },
  {
    rule: "aws-kinesis-firehose-delivery-stream-destination",
    old: {
      id: "arn:aws:firehose:us-east-1:123456789012:deliverystream/events",
      name: "events",
      destination: "s3",
      "s3_configuration.#": "1",
      "s3_configuration.0.bucket_arn": "arn:aws:s3:::events",
      "s3_configuration.0.role_arn": "arn:aws:iam::123456789012:role/sample",
      "s3_configuration.0.buffer_size": "10",
    },
    schemaVersion: 1,
    configuration: {
      name: "events",
      destination: "extended_s3",
      extended_s3_configuration: [
        {
          bucket_arn: "arn:aws:s3:::events",
          role_arn: "arn:aws:iam::123456789012:role/sample",
          buffering_size: 10,
        },
      ],
    },
    harm: "replaced",
    detail: "destination",
    reads: { extended_s3_configuration: [{ buffering_size: 10 }] },
  },
  {
    rule: "aws-route53-zone-vpc",
    old: { id: "Z1", name: "internal", vpc_id: "vpc-1", vpc_region: "us-west-2" },
    harm: "updated",
    detail: "vpc",
    reads: { vpc: [{ vpc_id: "vpc-1", vpc_region: "us-west-2" }] },
  },
  {
    rule: "aws-spot-instance-request-behavior",
    old: { id: "sir-1", ...INSTANCE, source_dest_check: "true", instance_interruption_behaviour: "stop" },
    harm: "replaced",
    detail: "instance_interruption_behavior",
    reads: { instance_interruption_behavior: "stop" },
  },
];
