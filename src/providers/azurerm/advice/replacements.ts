// What takes the place of arguments that are gone, where no rule copies their values.
import type { ArgumentAdvice } from "../../tables.js";
import { dataFactoryParts, iotHubEndpoints } from "../parents.js";

type Details = Pick<ArgumentAdvice, "how" | "oldDefault" | "replaces" | "snippet" | "when">;

/** Successors by the path of the old argument. Types are named without their provider, with spaces between them. */
function gone(
  types: string | string[],
  since: string,
  successors: Record<string, string>,
  details?: Details,
): ArgumentAdvice[] {
  const named = typeof types === "string" ? types.split(" ").map((type) => `azurerm_${type}`) : types;
  return Object.entries(successors).map(([path, replacement]) => ({
    kind: "removed",
    types: named,
    since,
    path,
    replacement,
    ...details,
  }));
}

const OWN_RESOURCE = {
  how: "That is a resource of its own. Azure keeps the setting meanwhile; import it there unless the state has it.",
};

const parents = (): ArgumentAdvice[] => [
  ...gone("automation_credential automation_runbook automation_schedule", "2.0.0", {
    account_name: "automation_account_name",
  }),
  ...gone(dataFactoryParts(), "3.0.0", { data_factory_name: "data_factory_id" }),
  ...gone(iotHubEndpoints(), "3.0.0", { iothub_name: "iothub_id" }),
  ...gone("key_vault_access_policy", "2.0.0", { vault_name: "key_vault_id" }),
  ...gone("key_vault_certificate key_vault_key key_vault_secret", "2.0.0", { vault_uri: "key_vault_id" }),
  ...gone("log_analytics_linked_service", "3.0.0", {
    resource_id: "read_access_id",
    workspace_name: "workspace_id",
  }),
  ...gone("policy_definition policy_set_definition", "3.0.0", {
    management_group_name: "management_group_id",
  }),
  ...gone("servicebus_namespace_authorization_rule servicebus_queue servicebus_topic", "3.0.0", {
    namespace_name: "namespace_id",
  }),
  ...gone("servicebus_queue_authorization_rule", "3.0.0", { queue_name: "queue_id" }),
  ...gone("servicebus_subscription servicebus_topic_authorization_rule", "3.0.0", { topic_name: "topic_id" }),
  ...gone("servicebus_subscription_rule", "3.0.0", { subscription_name: "subscription_id" }),
  ...gone("storage_account_network_rules", "3.0.0", { storage_account_name: "storage_account_id" }),
  ...gone("storage_share_directory", "4.0.0", { share_name: "storage_share_id" }),
  ...gone("storage_table_entity", "4.0.0", { table_name: "storage_table_id" }),
  ...gone("virtual_machine_extension", "2.0.0", { virtual_machine_name: "virtual_machine_id" }),
];

const NIC = "azurerm_network_interface";

const movedOut = (): ArgumentAdvice[] => [
  ...gone("api_management", "4.0.0", { policy: "azurerm_api_management_policy" }, OWN_RESOURCE),
  ...gone(
    "lb_backend_address_pool",
    "3.0.0",
    { backend_address: "azurerm_lb_backend_address_pool_address" },
    OWN_RESOURCE,
  ),
  ...gone(
    "mssql_database",
    "3.0.0",
    { extended_auditing_policy: "azurerm_mssql_database_extended_auditing_policy" },
    OWN_RESOURCE,
  ),
  ...gone(
    "mssql_server",
    "3.0.0",
    { extended_auditing_policy: "azurerm_mssql_server_extended_auditing_policy" },
    OWN_RESOURCE,
  ),
  ...gone(
    "nat_gateway",
    "3.0.0",
    {
      public_ip_address_ids: "azurerm_nat_gateway_public_ip_association",
      public_ip_prefix_ids: "azurerm_nat_gateway_public_ip_prefix_association",
    },
    OWN_RESOURCE,
  ),
  ...gone(
    "network_interface",
    "2.0.0",
    {
      "ip_configuration.*.application_gateway_backend_address_pools_ids": `${NIC}_application_gateway_backend_address_pool_association`,
      "ip_configuration.*.application_security_group_ids": `${NIC}_application_security_group_association`,
      "ip_configuration.*.load_balancer_backend_address_pools_ids": `${NIC}_backend_address_pool_association`,
      "ip_configuration.*.load_balancer_inbound_nat_rules_ids": `${NIC}_nat_rule_association`,
      network_security_group_id: `${NIC}_security_group_association`,
    },
    OWN_RESOURCE,
  ),
  ...gone(
    "storage_account",
    "2.0.0",
    { enable_advanced_threat_protection: "azurerm_advanced_threat_protection" },
    OWN_RESOURCE,
  ),
  ...gone(
    "subnet",
    "2.0.0",
    {
      network_security_group_id: "azurerm_subnet_network_security_group_association",
      route_table_id: "azurerm_subnet_route_table_association",
    },
    OWN_RESOURCE,
  ),
];

const kubernetes = (): ArgumentAdvice[] => [
  ...gone(
    "kubernetes_cluster",
    "2.0.0",
    { agent_pool_profile: "default_node_pool" },
    {
      how: "Its `count` is `node_count` there. Import each pool after the first as an `azurerm_kubernetes_cluster_node_pool`.",
    },
  ),
  ...gone(
    "kubernetes_cluster",
    "3.0.0",
    { addon_profile: "oms_agent" },
    {
      how: "Each add-on is now an argument or block of the cluster, such as `azure_policy_enabled` and `http_application_routing_enabled`.",
    },
  ),
  ...gone(
    "kubernetes_cluster",
    "3.0.0",
    { role_based_access_control: "role_based_access_control_enabled" },
    {
      how: "Its `azure_active_directory` block is now `azure_active_directory_role_based_access_control`.",
    },
  ),
  ...gone(
    "kubernetes_cluster",
    "3.0.0",
    { private_link_enabled: "private_cluster_enabled" },
    { replaces: true },
  ),
  ...gone("kubernetes_cluster", "3.0.0", {
    "default_node_pool.*.availability_zones": "zones",
    "identity.*.user_assigned_identity_id": "identity_ids",
  }),
  ...gone("kubernetes_cluster", "4.0.0", {
    api_server_authorized_ip_ranges: "api_server_access_profile.authorized_ip_ranges",
    automatic_channel_upgrade: "automatic_upgrade_channel",
    "default_node_pool.*.enable_auto_scaling": "auto_scaling_enabled",
    "default_node_pool.*.enable_host_encryption": "host_encryption_enabled",
    "default_node_pool.*.enable_node_public_ip": "node_public_ip_enabled",
  }),
];

const others = (): ArgumentAdvice[] => [
  ...gone("analysis_services_server", "4.0.0", { enable_power_bi_service: "power_bi_service_enabled" }),
  ...gone("api_management_api", "4.0.0", { soap_pass_through: "api_type" }),
  ...gone(
    "app_service app_service_slot",
    "2.0.0",
    { "site_config.*.ip_restriction.*.subnet_mask": "ip_address" },
    {
      how: "Give the range in CIDR notation.",
    },
  ),
  ...gone(
    "app_service_plan",
    "2.0.0",
    { properties: "reserved" },
    {
      how: "Its `app_service_environment_id` and `per_site_scaling` move to the top as well.",
    },
  ),
  ...gone("application_gateway", "2.0.0", {
    "backend_address_pool.*.fqdn_list": "fqdns",
    "backend_address_pool.*.ip_address_list": "ip_addresses",
    disabled_ssl_protocols: "ssl_policy.disabled_protocols",
  }),
  ...gone("batch_pool", "3.0.0", {
    "start_task.*.environment": "common_environment_properties",
    "start_task.*.max_task_retry_count": "task_retry_maximum",
  }),
  ...gone("container_group", "2.0.0", { "container.*.command": "commands", "container.*.port": "ports" }),
  ...gone("container_registry", "3.0.0", { georeplication_locations: "georeplications" }),
  ...gone("container_registry", "4.0.0", {
    retention_policy: "retention_policy_in_days",
    trust_policy: "trust_policy_enabled",
  }),
  ...gone("cosmosdb_account", "2.0.0", { failover_policy: "geo_location" }),
  ...gone("cosmosdb_mongo_collection", "2.0.0", { indexes: "index" }),
  ...gone("dns_ns_record", "2.0.0", { record: "records" }),
  ...gone(
    "dns_zone",
    "2.0.0",
    { zone_type: "azurerm_private_dns_zone" },
    {
      oldDefault: "Public",
      how: "A private zone is another kind of object in Azure now: import it there, and take this one out of the state.",
    },
  ),
  ...gone("eventgrid_event_subscription", "3.0.0", {
    eventhub_endpoint: "eventhub_endpoint_id",
    hybrid_connection_endpoint: "hybrid_connection_endpoint_id",
  }),
  ...gone("firewall", "2.0.0", {
    "ip_configuration.*.internal_public_ip_address_id": "public_ip_address_id",
  }),
  ...gone("frontdoor", "3.0.0", { enforce_backend_pools_certificate_name_check: "backend_pool_settings" }),
  ...gone("iothub", "3.0.0", { ip_filter_rule: "network_rule_set" }),
  ...gone("kusto_cluster", "3.0.0", {
    enable_disk_encryption: "disk_encryption_enabled",
    enable_purge: "purge_enabled",
    enable_streaming_ingest: "streaming_ingestion_enabled",
  }),
  ...gone("lb", "3.0.0", { "frontend_ip_configuration.*.availability_zone": "zones" }),
  ...gone("linux_virtual_machine_scale_set windows_virtual_machine_scale_set", "4.0.0", {
    terminate_notification: "termination_notification",
  }),
  ...gone("monitor_aad_diagnostic_setting monitor_diagnostic_setting", "4.0.0", { log: "enabled_log" }),
  ...gone("policy_set_definition", "3.0.0", { policy_definitions: "policy_definition_reference" }),
  ...gone("public_ip public_ip_prefix", "3.0.0", { availability_zone: "zones" }),
  ...gone(
    "redis_cache",
    "4.0.0",
    { "redis_configuration.*.enable_authentication": "authentication_enabled" },
    {
      when: (attributes) => attributes.text("redis_configuration.0.enable_authentication") === "false",
    },
  ),
  ...gone(
    "signalr_service",
    "3.0.0",
    { features: "service_mode" },
    {
      how: "Its other flags are `connectivity_logs_enabled` and `messaging_logs_enabled`.",
    },
  ),
  ...gone(
    "storage_account",
    "2.0.0",
    { account_type: "account_tier" },
    {
      how: "What followed the underscore goes into `account_replication_type`.",
    },
  ),
  ...gone("storage_account", "3.0.0", { allow_blob_public_access: "allow_nested_items_to_be_public" }),
  ...gone("vpn_server_configuration", "3.0.0", { radius_server: "radius" }),
];

export const replacements = (): ArgumentAdvice[] => [
  ...parents(),
  ...movedOut(),
  ...kubernetes(),
  ...others(),
];
