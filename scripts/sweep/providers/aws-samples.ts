// Where an object that is made up from the schema alone is none that AWS could have held.
import type { TypeSamples } from "../subject.js";

/** The provider's upgrader for version 0 adds this attribute, so no object of that version has it. */
const addedByUpgrader = (name: string): TypeSamples => ({
  storedFlat(flat, { schemaVersion }) {
    if (schemaVersion === 0) Reflect.deleteProperty(flat, name);
  },
});

/** A set's element is found by its hash, and that takes in a snapshot only where the configuration names one. */
const blankVolume = { never: ["ebs_block_device.snapshot_id"] };

const forwarding = (block: string): TypeSamples => ({
  values: { [`${block}.type`]: "forward" },
  always: [`${block}.target_group_arn`],
  never: [`${block}.forward`],
});

const targetGroup: TypeSamples = {
  values: { protocol: "HTTP", "health_check.protocol": "HTTP", target_type: "instance" },
  always: ["port", "protocol", "vpc_id"],
};

export const SAMPLES: Readonly<Record<string, TypeSamples>> = {
  aws_acmpca_certificate_authority: { always: ["certificate_authority_configuration.subject.common_name"] },
  aws_alb_listener: forwarding("default_action"),
  aws_alb_listener_rule: forwarding("action"),
  aws_alb_target_group: targetGroup,
  aws_api_gateway_authorizer: { always: ["authorizer_uri"] },
  // AWS refuses an action without it.
  aws_appautoscaling_scheduled_action: { always: ["scalable_dimension"] },
  // Version 0 had no listeners.
  aws_appmesh_virtual_router: { schemaVersions: [] },
  aws_autoscaling_group: { never: ["initial_lifecycle_hook.default_result"] },
  aws_batch_job_queue: {
    values: { compute_environments: "arn:aws:batch:us-east-1:123456789012:compute-environment/sample" },
  },
  aws_codedeploy_deployment_config: {
    always: ["minimum_healthy_hosts.type", "traffic_routing_config.time_based_canary.interval"],
  },
  aws_codepipeline_webhook: { always: ["authentication_configuration.secret_token"] },
  aws_cognito_user_pool_client: {
    values: { prevent_user_existence_errors: "LEGACY", explicit_auth_flows: "USER_PASSWORD_AUTH" },
    // The provider never reads it back.
    stored(object, { variant }) {
      if (variant !== "full") object.generate_secret = null;
    },
  },
  aws_db_instance: { never: ["replicate_source_db"] },
  aws_default_security_group: addedByUpgrader("revoke_rules_on_delete"),
  aws_default_subnet: addedByUpgrader("assign_ipv6_address_on_creation"),
  aws_default_vpc: addedByUpgrader("assign_generated_ipv6_cidr_block"),
  aws_default_vpc_dhcp_options: { never: ["netbios_name_servers"] },
  aws_dx_gateway_association: { values: { associated_gateway_type: "virtualPrivateGateway" } },
  aws_dx_gateway_association_proposal: { always: ["associated_gateway_id"] },
  aws_dynamodb_table: {
    always: ["read_capacity", "write_capacity"],
    values: Object.fromEntries(
      ["attribute.name", "hash_key", "range_key", "local_secondary_index.range_key"]
        .concat("global_secondary_index.hash_key", "global_secondary_index.range_key")
        .map((path) => [path, "key"]),
    ),
  },
  aws_ecs_task_definition: {
    always: ["volume.docker_volume_configuration.scope"],
    values: { container_definitions: '[{"essential":true,"image":"nginx","memory":128,"name":"app"}]' },
  },
  aws_elasticache_cluster: { values: { engine: "redis", engine_version: "5.0.6" }, always: ["engine"] },
  aws_elasticache_replication_group: { values: { number_cache_clusters: 2 } },
  aws_emr_cluster: { always: ["instance_group.instance_count"] },
  aws_flow_log: { never: ["log_destination"], always: ["log_group_name"] },
  aws_imagebuilder_image_recipe: {
    never: ["block_device_mapping.no_device"],
    always: ["block_device_mapping.device_name", "block_device_mapping.ebs.volume_size"],
  },
  aws_instance: {
    ...blankVolume,
    // The schema of 1.60 names it only to refuse it.
    storedFlat: (flat) => void Reflect.deleteProperty(flat, "block_device.%"),
  },
  aws_kinesis_firehose_delivery_stream: {
    values: { destination: "extended_s3" },
    always: ["extended_s3_configuration"],
    never: ["elasticsearch", "http_endpoint", "redshift", "s3", "splunk"].map(
      (name) => `${name}_configuration`,
    ),
    // Version 0 had only the destination `s3`, with no blocks.
    schemaVersions: [],
  },
  aws_kinesis_stream: { ...addedByUpgrader("enforce_consumer_deletion"), always: ["shard_count"] },
  aws_kms_grant: { always: ["constraints.encryption_context_equals"] },
  aws_launch_configuration: {
    hashed: ["user_data"],
    never: ["encrypted", "iops", "snapshot_id", "throughput"].map((name) => `ebs_block_device.${name}`),
    always: ["ebs_block_device.volume_size", "ebs_block_device.volume_type"],
  },
  aws_lb_listener: forwarding("default_action"),
  aws_lb_listener_rule: forwarding("action"),
  aws_lb_target_group: targetGroup,
  aws_lightsail_instance: { values: { availability_zone: "us-east-1a" } },
  aws_macie2_member: { values: { invitation_disable_email_notification: "true" } },
  aws_nat_gateway: { values: { connectivity_type: "public" } },
  // It was computed, and only for routes that a VPC endpoint made.
  aws_route: { never: ["destination_prefix_list_id"] },
  aws_security_group: addedByUpgrader("revoke_rules_on_delete"),
  aws_service_discovery_service: { always: ["health_check_custom_config.failure_threshold"] },
  aws_ses_event_destination: { never: ["cloudwatch_destination"] },
  aws_sns_sms_preferences: { values: { monthly_spend_limit: "1" } },
  aws_spot_fleet_request: {
    never: ["launch_specification.availability_zone", "launch_specification.subnet_id"],
  },
  aws_spot_instance_request: {
    never: [...blankVolume.never, "user_data"],
    always: ["credit_specification.cpu_credits"],
  },
  // The provider failed to store a boolean there.
  aws_ssm_activation: { never: ["expired"] },
  aws_ssm_document: { values: { permissions: { type: "Share", account_ids: "123456789012" } } },
  // AWS refuses an assignment without it.
  aws_ssoadmin_account_assignment: { always: ["target_type"] },
  aws_subnet: addedByUpgrader("assign_ipv6_address_on_creation"),
  aws_vpc: addedByUpgrader("assign_generated_ipv6_cidr_block"),
};
