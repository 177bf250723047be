// Arguments that came later than their type, and whose change replaces the object. Each value is the only one that a
// release without the argument could create, which is not always today's default.
import type { Rule, Verb } from "../rule.js";
import { derive, fill, since, type Literal } from "../verbs.js";
import { rowsOf } from "./shared.js";

const row = rowsOf({
  suffix: "later-arguments",
  summary: "stored what it has for arguments that came after it was made",
  harm: "Without a refresh, the object is replaced",
});

/** What arrived in each release, oldest first. */
function later(type: string, arrivals: Record<string, Verb | Record<string, Literal>>): Rule {
  const steps = Object.entries(arrivals).map(([release, arrival]) =>
    since(release, typeof arrival === "function" ? arrival : fill(arrival)),
  );
  return row(type, Object.keys(arrivals)[0] ?? "", ...steps);
}

function bySku(sku: string, path: string, value: number, otherwise: number): Verb {
  return (object) =>
    fill({ [path]: object.attributes.text("sku").toLowerCase() === sku ? value : otherwise })(object);
}

/** An endpoint was given no encoding where none was set, and Azure then writes Avro. */
const avroInContainers = derive("endpoint.*.encoding", ({ attributes }, path) =>
  attributes.text(path.replace(/encoding$/, "type")) === "AzureIotHub.StorageContainer" ? "Avro" : "",
);

const compute = (): Rule[] => [
  later("azurerm_app_service_plan", { "0.2.0": { kind: "Windows" } }),
  later("azurerm_batch_pool", {
    "1.22.0": { max_tasks_per_node: 1 },
    "3.26.0": { "network_configuration.*.dynamic_vnet_assignment_scope": "none" },
    "3.72.0": { "network_configuration.*.accelerated_networking_enabled": false },
  }),
  later("azurerm_container_registry", { "2.64.0": { zone_redundancy_enabled: false } }),
  later("azurerm_dedicated_host_group", { "2.57.0": { automatic_placement_enabled: false } }),
  later("azurerm_disk_encryption_set", { "2.86.0": { encryption_type: "EncryptionAtRestWithCustomerKey" } }),
  later("azurerm_image", { "1.24.0": { zone_resilient: false }, "1.40.0": { hyper_v_generation: "V1" } }),
  later("azurerm_kubernetes_cluster_node_pool", { "2.14.0": { priority: "Regular", spot_max_price: -1 } }),
  later("azurerm_managed_disk", { "3.73.0": { performance_plus_enabled: false } }),
  later("azurerm_shared_image", { "2.7.0": { hyper_v_generation: "V1" }, "3.19.0": { architecture: "x64" } }),
  later("azurerm_shared_image_version", {
    "3.12.0": { replication_mode: "Full" },
    "3.74.0": { deletion_of_replicated_locations_enabled: false },
  }),
  later("azurerm_snapshot", { "3.51.0": { incremental_enabled: false } }),
  later("azurerm_spring_cloud_service", {
    "2.17.0": { sku_name: "S0" },
    "3.66.0": { "network.*.outbound_type": "loadBalancer" },
  }),
  ...["azurerm_linux_virtual_machine", "azurerm_windows_virtual_machine"].map((type) =>
    later(type, {
      "2.51.0": { platform_fault_domain: -1 },
      "3.6.0": { "os_disk.*.diff_disk_settings.*.placement": "CacheDisk" },
    }),
  ),
  ...["azurerm_linux_virtual_machine_scale_set", "azurerm_windows_virtual_machine_scale_set"].map((type) =>
    later(type, SCALE_SET),
  ),
  later("azurerm_orchestrated_virtual_machine_scale_set", {
    "2.86.0": { priority: "Regular", zone_balance: false },
    ...SCALE_SET,
    "4.26.0": { upgrade_mode: "Manual" },
  }),
];

const SCALE_SET = {
  "3.14.0": { "os_disk.*.diff_disk_settings.*.placement": "CacheDisk" },
  "3.21.0": {
    extension_operations_enabled: true,
    "network_interface.*.ip_configuration.*.public_ip_address.*.version": "IPv4",
  },
};

const network = (): Rule[] => [
  later("azurerm_firewall", { "2.37.0": { sku_name: "AZFW_VNet", sku_tier: "Standard" } }),
  later("azurerm_lb", { "1.1.0": { sku: "Basic" }, "2.81.0": { sku_tier: "Regional" } }),
  later("azurerm_point_to_site_vpn_gateway", { "3.36.0": { routing_preference_internet_enabled: false } }),
  later("azurerm_public_ip", {
    "1.1.0": { sku: "Basic" },
    "1.17.0": { ip_version: "IPv4" },
    "2.71.0": { sku_tier: "Regional" },
  }),
  later("azurerm_public_ip_prefix", { "2.86.0": { ip_version: "IPv4" }, "4.9.0": { sku_tier: "Regional" } }),
  later("azurerm_virtual_hub_connection", {
    "3.72.0": { "routing.*.static_vnet_local_route_override_criteria": "Contains" },
  }),
  later("azurerm_virtual_network_gateway_connection", { "2.91.0": { connection_mode: "Default" } }),
  later("azurerm_virtual_network_peering", { "3.109.0": { peer_complete_virtual_networks_enabled: true } }),
  later("azurerm_vpn_gateway", { "2.83.0": { routing_preference: "Microsoft Network" } }),
];

const storage = (): Rule[] => [
  later("azurerm_backup_policy_vm", { "3.9.0": { policy_type: "V1" } }),
  later("azurerm_netapp_pool", { "3.94.0": { encryption_type: "Single" } }),
  later("azurerm_netapp_volume", { "3.35.0": { azure_vmware_data_store_enabled: false } }),
  later("azurerm_site_recovery_replicated_vm", { "3.42.0": { unmanaged_disk: [] } }),
  later("azurerm_storage_account", {
    "1.24.0": { is_hns_enabled: false },
    "2.57.0": { nfsv3_enabled: false },
    "2.86.0": { queue_encryption_key_type: "Service", table_encryption_key_type: "Service" },
    "2.92.0": { infrastructure_encryption_enabled: false },
    "3.97.0": { dns_endpoint_type: "Standard" },
  }),
  later("azurerm_storage_container", { "3.99.0": { encryption_scope_override_enabled: true } }),
  later("azurerm_storage_share", { "2.84.0": { enabled_protocol: "SMB" } }),
];

const data = (): Rule[] => [
  later("azurerm_cosmosdb_cassandra_cluster", { "3.10.0": { version: "3.11" } }),
  later("azurerm_cosmosdb_sql_container", { "3.109.0": { partition_key_kind: "Hash" } }),
  later("azurerm_cosmosdb_account", {
    "0.1.7": { kind: "GlobalDocumentDB" },
    "3.99.0": { free_tier_enabled: false },
  }),
  later("azurerm_databricks_workspace", { "2.67.0": { infrastructure_encryption_enabled: false } }),
  later("azurerm_kusto_eventgrid_data_connection", { "3.14.0": { database_routing_type: "Single" } }),
  later("azurerm_kusto_eventhub_data_connection", {
    "2.40.0": { compression: "None" },
    "3.14.0": { database_routing_type: "Single" },
  }),
  later("azurerm_kusto_iothub_data_connection", { "3.14.0": { database_routing_type: "Single" } }),
  later("azurerm_kusto_script", { "4.58.0": { script_level: "Database" } }),
  later("azurerm_machine_learning_compute_cluster", {
    "2.84.0": { local_auth_enabled: true },
    "3.59.0": { node_public_ip_enabled: true },
  }),
  later("azurerm_machine_learning_compute_instance", {
    "2.84.0": { local_auth_enabled: true },
    "3.60.0": { node_public_ip_enabled: true },
  }),
  later("azurerm_machine_learning_workspace", { "4.46.0": { service_side_encryption_enabled: false } }),
  later("azurerm_postgresql_flexible_server", { "2.91.0": { geo_redundant_backup_enabled: false } }),
  later("azurerm_postgresql_server", { "2.7.0": { geo_redundant_backup_enabled: false } }),
  later("azurerm_powerbi_embedded", { "2.68.0": { mode: "Gen1" } }),
  later("azurerm_search_service", { "3.54.0": { hosting_mode: "default" } }),
  later("azurerm_stream_analytics_job", { "3.4.0": { type: "Cloud" } }),
  later("azurerm_synapse_sql_pool", { "3.74.0": { storage_account_type: "GRS" } }),
];

const messaging = (): Rule[] => [
  later("azurerm_eventgrid_topic", { "2.12.0": { input_schema: "EventGridSchema" } }),
  later("azurerm_eventhub_namespace_customer_managed_key", {
    "3.68.0": { infrastructure_encryption_enabled: false },
  }),
  later("azurerm_iothub", { "2.90.0": avroInContainers }),
  later("azurerm_iothub_endpoint_storage_container", { "2.90.0": derive("encoding", () => "Avro") }),
  later("azurerm_iothub_dps", { "3.21.0": { data_residency_enabled: false } }),
  later("azurerm_iothub_dps_certificate", { "3.16.0": { is_verified: false } }),
  later("azurerm_notification_hub_namespace", {
    "4.48.0": { replication_region: "default", zone_redundancy_enabled: false },
  }),
  later("azurerm_servicebus_namespace", { "3.93.0": bySku("premium", "premium_messaging_partitions", 1, 0) }),
  later("azurerm_servicebus_queue", { "1.4.0": { requires_session: false } }),
];

const management = (): Rule[] => [
  later("azurerm_api_management", { "2.7.0": { virtual_network_type: "None" } }),
  // A free store keeps nothing after its deletion.
  later("azurerm_app_configuration", { "3.27.0": bySku("free", "soft_delete_retention_days", 0, 7) }),
  later("azurerm_maps_account", { "3.109.0": { location: "global" } }),
  later("azurerm_monitor_action_group", { "3.47.0": { location: "global" } }),
  later("azurerm_monitor_activity_log_alert", { "4.0.0": { location: "global" } }),
  later("azurerm_security_center_contact", { "3.30.0": { name: "default1" } }),
];

export const laterArguments = (): Rule[] => [
  ...compute(),
  ...network(),
  ...storage(),
  ...data(),
  ...messaging(),
  ...management(),
];
