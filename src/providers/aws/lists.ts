import type { Rule } from "../rule.js";
import { renumber } from "../verbs.js";
import { listNames, rulePerType, type ChangesByType } from "../per-type.js";

/** Sets that became lists. A set stands before those inside it, which are only found under its new numbers. */
const table = (): ChangesByType<readonly string[]> => {
  const peering = { "2.63.0": ["accepter", "requester"] };
  const rootDevice = { "0.1.0": ["root_block_device"] };
  return {
    aws_api_gateway_usage_plan: { "2.63.0": ["quota_settings", "throttle_settings"] },
    aws_api_gateway_vpc_link: { "2.63.0": ["target_arns"] },
    aws_appmesh_virtual_node: { "2.63.0": ["spec.*.listener"] },
    aws_autoscaling_group: { "0.1.0": ["termination_policies"] },
    aws_cloudfront_distribution: {
      "2.0.0": [
        "default_cache_behavior",
        "default_cache_behavior.*.forwarded_values",
        "default_cache_behavior.*.forwarded_values.*.cookies",
        "logging_config",
        "ordered_cache_behavior.*.forwarded_values",
        "ordered_cache_behavior.*.forwarded_values.*.cookies",
        "origin.*.custom_origin_config",
        "origin.*.s3_origin_config",
        "restrictions",
        "restrictions.*.geo_restriction",
        "viewer_certificate",
      ],
    },
    aws_codebuild_project: {
      "2.22.0": ["artifacts"],
      "2.64.0": ["environment", "secondary_sources.*.auth", "source", "source.*.auth"],
    },
    aws_dynamodb_table: { "2.1.0": ["ttl"] },
    aws_ec2_client_vpn_endpoint: { "4.0.0": ["dns_servers"] },
    aws_ecs_service: { "2.63.0": ["service_registries"] },
    aws_elasticache_cluster: { "3.25.0": ["snapshot_arns"] },
    aws_elastictranscoder_pipeline: { "2.63.0": ["content_config", "notifications", "thumbnail_config"] },
    aws_elastictranscoder_preset: { "2.63.0": ["audio", "audio_codec_options", "thumbnails", "video"] },
    aws_elb: { "0.1.0": ["health_check"] },
    aws_emr_cluster: { "2.56.0": ["bootstrap_action", "bootstrap_action.*.args"] },
    aws_fsx_lustre_file_system: { "3.8.0": ["network_interface_ids"] },
    aws_instance: rootDevice,
    aws_kinesis_analytics_application: { "3.14.0": ["inputs.*.stream_names"] },
    aws_kinesis_firehose_delivery_stream: {
      "2.63.0": [
        "elasticsearch_configuration.*",
        "extended_s3_configuration.*",
        "extended_s3_configuration.*.s3_backup_configuration.*",
        "redshift_configuration.*",
        "redshift_configuration.*.s3_backup_configuration.*",
        "s3_configuration.*",
        "splunk_configuration.*",
      ].map((block) => `${block}.cloudwatch_logging_options`),
    },
    aws_launch_configuration: rootDevice,
    aws_route53_record: { "4.51.0": ["alias"] },
    aws_s3_bucket: {
      "0.1.0": ["versioning"],
      "2.65.0": [
        "lifecycle_rule.*.expiration",
        "lifecycle_rule.*.noncurrent_version_expiration",
        "replication_configuration.*.rules.*.destination",
        "replication_configuration.*.rules.*.source_selection_criteria",
        "replication_configuration.*.rules.*.source_selection_criteria.*.sse_kms_encrypted_objects",
      ],
      "4.9.0": ["logging"],
    },
    aws_s3_bucket_replication_configuration: { "4.6.0": ["rule"] },
    aws_ses_event_destination: { "2.63.0": ["kinesis_destination", "sns_destination"] },
    aws_spot_instance_request: rootDevice,
    aws_vpc_peering_connection: peering,
    aws_vpc_peering_connection_accepter: peering,
    aws_vpc_peering_connection_options: peering,
    aws_waf_byte_match_set: { "2.66.0": ["byte_match_tuples.*.field_to_match"] },
    aws_waf_size_constraint_set: { "2.63.0": ["size_constraints.*.field_to_match"] },
    aws_waf_sql_injection_match_set: { "2.63.0": ["sql_injection_match_tuples.*.field_to_match"] },
    aws_waf_web_acl: { "1.30.0": ["rules.*.action"], "2.63.0": ["default_action"] },
    aws_waf_xss_match_set: { "2.59.0": ["xss_match_tuples.*.field_to_match"] },
    aws_wafregional_size_constraint_set: { "2.63.0": ["size_constraints.*.field_to_match"] },
    aws_wafregional_xss_match_set: { "2.60.0": ["xss_match_tuple.*.field_to_match"] },
    aws_wafv2_web_acl_logging_configuration: { "3.33.0": ["redacted_fields"] },
  };
};

export const lists = (): Rule[] =>
  rulePerType(
    "lists",
    table(),
    (paths) => paths.map((path) => renumber(path)),
    (changes) => ({
      summary: `numbered the elements of sets that are now lists, in ${listNames([
        ...new Set(changes.flat().map((path) => path.replace(/\..*/, ""))),
      ])}`,
      harm: "The provider reads those elements as empty",
    }),
  );
