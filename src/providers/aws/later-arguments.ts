import type { Rule } from "../rule.js";
import { fill, warn, type Literal } from "../verbs.js";
import { fillPerType, type ChangesByType } from "../per-type.js";

/**
 * Arguments that came after their type, and that replace an object which has no value for them. Each value is the one
 * that AWS gave to whatever was created without the argument. An empty list says that the old provider chose nothing.
 */
const table = (): ChangesByType<Readonly<Record<string, Literal>>> => ({
  aws_alb: { "1.1.0": { load_balancer_type: "application" } },
  aws_alb_target_group: { "1.2.0": { target_type: "instance" } },
  aws_appconfig_configuration_profile: { "4.6.0": { type: "AWS.Freeform" } },
  aws_appsync_graphql_api: { "5.1.0": { visibility: "GLOBAL" }, "5.66.0": { api_type: "GRAPHQL" } },
  aws_athena_named_query: { "2.20.0": { workgroup: "primary" } },
  aws_backup_selection: { "3.72.0": { not_resources: [] } },
  aws_cloud9_environment_ec2: { "4.6.0": { connection_type: "CONNECT_SSH" } },
  aws_cloudfront_distribution: { "5.12.0": { staging: false } },
  aws_cloudwatch_event_permission: { "3.14.0": { event_bus_name: "default" } },
  aws_cloudwatch_event_rule: { "3.13.0": { event_bus_name: "default" } },
  aws_codedeploy_app: { "1.24.0": { compute_platform: "Server" } },
  aws_codedeploy_deployment_config: { "1.51.0": { compute_platform: "Server" } },
  aws_cur_report_definition: { "3.5.0": { report_versioning: "CREATE_NEW_REPORT" } },
  aws_default_subnet: { "4.0.0": { ipv6_native: false } },
  aws_dx_connection: { "4.48.0": { request_macsec: false } },
  aws_ec2_transit_gateway: { "4.3.0": { multicast_support: "disable" } },
  aws_ec2_transit_gateway_route: { "2.18.0": { blackhole: false } },
  aws_ecs_service: { "1.25.0": { scheduling_strategy: "REPLICA" } },
  aws_emr_cluster: { "1.12.0": { step: [] } },
  aws_flow_log: {
    "1.42.0": { log_destination_type: "cloud-watch-logs" },
    "2.55.0": { max_aggregation_interval: 600 },
  },
  aws_fsx_lustre_file_system: {
    "3.0.0": { deployment_type: "SCRATCH_1" },
    "3.9.0": { storage_type: "SSD" },
    "3.12.0": { copy_tags_to_backups: false },
  },
  aws_fsx_windows_file_system: { "3.0.0": { deployment_type: "SINGLE_AZ_1", storage_type: "SSD" } },
  aws_gamelift_fleet: { "2.47.0": { fleet_type: "ON_DEMAND" } },
  aws_lambda_function: { "3.19.0": { package_type: "Zip" } },
  aws_lambda_layer_version: { "3.66.0": { skip_destroy: false } },
  aws_lambda_layer_version_permission: { "5.1.0": { skip_destroy: false } },
  // An old aws_alb is one of these after a retype.
  aws_lb: { "1.1.0": { load_balancer_type: "application" } },
  aws_lb_target_group: { "1.2.0": { target_type: "instance" } },
  aws_memorydb_cluster: { "4.42.0": { data_tiering: false } },
  aws_nat_gateway: { "3.45.0": { connectivity_type: "public" } },
  aws_ram_resource_share: { "4.17.0": { permission_arns: [] } },
  aws_rds_cluster: { "1.32.0": { engine_mode: "provisioned" } },
  aws_rds_cluster_instance: { "1.0.0": { engine: "aurora" } },
  aws_route53_health_check: { "0.1.0": { measure_latency: false } },
  aws_sagemaker_feature_group: { "4.62.0": { "offline_store_config.*.table_format": "Glue" } },
  aws_sagemaker_model: {
    "3.13.0": { "container.*.mode": "SingleModel", "primary_container.*.mode": "SingleModel" },
  },
  aws_sagemaker_notebook_instance: { "2.47.0": { direct_internet_access: "Enabled" } },
  aws_sfn_state_machine: { "3.27.0": { type: "STANDARD" } },
  aws_spot_fleet_request: {
    "0.1.0": { replace_unhealthy_instances: false },
    "1.1.0": { instance_interruption_behaviour: "terminate" },
    "1.11.0": { load_balancers: [], target_group_arns: [] },
    "1.26.0": { fleet_type: "maintain" },
    "1.39.0": { instance_pools_to_use_count: 1 },
    "3.46.0": { on_demand_allocation_strategy: "lowestPrice" },
  },
  // It has every argument of an instance, and each of them forces a replacement here.
  aws_spot_instance_request: {
    "0.1.0": { ipv6_addresses: [], security_groups: [] },
    "1.12.0": { get_password_data: false },
    "3.0.0": { secondary_private_ips: [] },
    "3.50.0": { instance_interruption_behavior: "terminate" },
    "4.7.0": { user_data_replace_on_change: false },
    "6.9.0": { force_destroy: false },
  },
  aws_sqs_queue: { "0.1.0": { fifo_queue: false } },
  aws_ssm_patch_baseline: { "0.1.4": { operating_system: "WINDOWS" } },
  aws_subnet: { "3.71.0": { ipv6_native: false } },
  aws_transfer_server: { "3.45.0": { domain: "S3" } },
  aws_vpc: { "1.25.0": { instance_tenancy: "default" } },
  aws_vpc_endpoint: { "1.9.0": { vpc_endpoint_type: "Gateway" } },
  aws_workspaces_directory: { "5.98.0": { workspace_type: "PERSONAL" } },
});

export const laterArguments = (): Rule[] => [
  ...fillPerType(table()),
  // Early releases stored no count for an empty set.
  {
    id: "aws-instance-security-groups",
    types: ["aws_instance"],
    since: "0.1.0",
    when: ({ attributes }) => attributes.has("vpc_security_group_ids"),
    steps: [fill({ security_groups: [] })],
    summary: "stored that it names no security group by name",
    harm: "A plan without a refresh replaces the instance",
  },
  // The provider always stored it, so the state has been edited. The default need not be the group's own.
  {
    id: "aws-security-group-description",
    types: ["aws_security_group"],
    since: "0.1.0",
    when: ({ attributes }) => attributes.has("ingress") && !attributes.has("description"),
    steps: [
      warn("it has no description, so a plan without a refresh replaces the group", "Plan with a refresh"),
    ],
    summary: "warned that its description is missing, and changed nothing",
    harm: "A plan without a refresh replaces the group, with no hint of the cause",
  },
  // These two can have been imported as a kind that the old provider couldn't create.
  {
    id: "aws-kms-key-defaults",
    types: ["aws_kms_key"],
    since: "2.47.0",
    when: ({ attributes }) => ["", "ENCRYPT_DECRYPT"].includes(attributes.text("key_usage")),
    steps: [fill({ customer_master_key_spec: "SYMMETRIC_DEFAULT", key_usage: "ENCRYPT_DECRYPT" })],
    summary: "stored that the key is symmetric",
    harm: "A plan without a refresh replaces the key",
  },
  {
    id: "aws-sns-topic-defaults",
    types: ["aws_sns_topic"],
    since: "3.37.0",
    steps: [(object) => fill({ fifo_topic: object.attributes.text("id").endsWith(".fifo") })(object)],
    summary: "stored fifo_topic, which the topic's name tells",
    harm: "A plan without a refresh replaces the topic and its subscriptions",
  },
];
