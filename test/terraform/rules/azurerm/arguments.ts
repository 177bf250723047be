// The provider reads these objects, and plans a change that it need not make.
import { GROUP, idIn } from "../../../../scripts/sweep/providers/azurerm/ids.js";
import type { Proof } from "../proof.js";
import { blocks, full, proofsOf, V1, V2 } from "./rows.js";

const laterProof = proofsOf("later-arguments");

/** The object is from before the argument came. */
const later = (name, path, madeUp = V1, old = {}) =>
  laterProof(name, "replaced", path.replaceAll(".0", ""), { madeUp, old: { [path]: null, ...old } });

const LATER = [
  later("api_management", "virtual_network_type"),
  later("app_configuration", "soft_delete_retention_days"),
  later("app_service_plan", "kind"),
  later("backup_policy_vm", "policy_type"),
  later("batch_pool", "max_tasks_per_node"),
  later("container_registry", "zone_redundancy_enabled"),
  later("cosmosdb_account", "kind"),
  later("cosmosdb_cassandra_cluster", "version", V2),
  later("cosmosdb_sql_container", "partition_key_kind"),
  later("databricks_workspace", "infrastructure_encryption_enabled"),
  later("dedicated_host_group", "automatic_placement_enabled"),
  later("disk_encryption_set", "encryption_type"),
  later("eventgrid_topic", "input_schema"),
  later("eventhub_namespace_customer_managed_key", "infrastructure_encryption_enabled", V2),
  { ...later("firewall", "sku_name"), reads: { sku_name: "AZFW_VNet", sku_tier: "Standard" } },
  later("image", "hyper_v_generation"),
  {
    ...later("iothub", "endpoint.0.encoding", blocks(V1), { min_tls_version: "1.2" }),
    reads: { endpoint: [{ encoding: "Avro" }] },
  },
  later("iothub_dps", "data_residency_enabled"),
  later("iothub_dps_certificate", "is_verified"),
  later("iothub_endpoint_storage_container", "encoding"),
  later("kubernetes_cluster_node_pool", "priority"),
  later("kusto_eventgrid_data_connection", "database_routing_type", V2),
  later("kusto_eventhub_data_connection", "compression"),
  later("kusto_iothub_data_connection", "database_routing_type", V2),
  later("kusto_script", "script_level", V2),
  later("lb", "sku_tier"),
  later("linux_virtual_machine", "platform_fault_domain", V2),
  later("linux_virtual_machine_scale_set", "extension_operations_enabled", V2),
  later("machine_learning_compute_cluster", "node_public_ip_enabled", V2),
  later("machine_learning_compute_instance", "node_public_ip_enabled", V2),
  later("machine_learning_workspace", "service_side_encryption_enabled", V2),
  later("managed_disk", "performance_plus_enabled"),
  { ...later("maps_account", "location"), reads: { location: "global" } },
  later("monitor_action_group", "location"),
  { ...later("monitor_activity_log_alert", "location"), reads: { location: "global" } },
  later("netapp_pool", "encryption_type"),
  later("netapp_volume", "azure_vmware_data_store_enabled"),
  later("notification_hub_namespace", "replication_region"),
  later("orchestrated_virtual_machine_scale_set", "upgrade_mode", V2),
  later("point_to_site_vpn_gateway", "routing_preference_internet_enabled"),
  later("postgresql_flexible_server", "geo_redundant_backup_enabled", V2),
  later("postgresql_server", "geo_redundant_backup_enabled", V1, {
    "storage_profile.0.geo_redundant_backup": "",
  }),
  later("powerbi_embedded", "mode", V2),
  later("public_ip", "sku_tier", V1, { sku: "Standard" }),
  later("public_ip_prefix", "ip_version"),
  later("search_service", "hosting_mode"),
  { ...later("security_center_contact", "name"), reads: { name: "default1" } },
  later("servicebus_namespace", "premium_messaging_partitions"),
  later("servicebus_queue", "requires_session"),
  later("shared_image", "architecture"),
  later("shared_image_version", "replication_mode"),
  later("site_recovery_replicated_vm", "unmanaged_disk"),
  later("snapshot", "incremental_enabled"),
  later("spring_cloud_service", "sku_name", V2),
  later("storage_account", "dns_endpoint_type"),
  later("storage_container", "encryption_scope_override_enabled"),
  later("storage_share", "enabled_protocol"),
  later("stream_analytics_job", "type"),
  { ...later("synapse_sql_pool", "storage_account_type", V2), reads: { storage_account_type: "GRS" } },
  later("virtual_hub_connection", "routing.0.static_vnet_local_route_override_criteria", blocks(V2)),
  later("virtual_network_gateway_connection", "connection_mode"),
  later("virtual_network_peering", "peer_complete_virtual_networks_enabled"),
  later("vpn_gateway", "routing_preference"),
  later("windows_virtual_machine", "platform_fault_domain", V2),
  later("windows_virtual_machine_scale_set", "extension_operations_enabled", V2),
];

const parentProof = proofsOf("parent");

const parent = (name, path, id, rest = {}) =>
  parentProof(name, "replaced", path, { reads: { [path]: id }, ...rest });

const bus = (segments) => idIn("Microsoft.ServiceBus", segments);
const ACCOUNT = "https://mystorageaccountname";
const VAULT = idIn("Microsoft.KeyVault", "vaults");
const BEFORE_VAULT_ID = { old: { key_vault_id: null } };

const PARENTS = [
  parent("automation", "automation_account_name", "myaccountname"),
  parent("data_factory", "data_factory_id", idIn("Microsoft.DataFactory", "factories")),
  parent("iothub_endpoint", "iothub_id", idIn("Microsoft.Devices", "iotHubs")),
  parent("key_vault_access_policy", "key_vault_id", VAULT, BEFORE_VAULT_ID),
  parent("key_vault_item", "key_vault_id", VAULT, {
    ...BEFORE_VAULT_ID,
    beside: { azurerm_key_vault: { id: VAULT, name: "MyName" } },
  }),
  parent("key_vault_item", "key_vault_id", VAULT, {
    ...BEFORE_VAULT_ID,
    type: "azurerm_key_vault_key",
    onlyWarns: true,
  }),
  parent(
    "log_analytics_linked_service",
    "workspace_id",
    idIn("Microsoft.OperationalInsights", "workspaces"),
    {
      harm: "updated",
    },
  ),
  parent(
    "policy_definition",
    "management_group_id",
    "/providers/Microsoft.Management/managementGroups/mygroup",
  ),
  parent("servicebus_namespace_authorization_rule", "namespace_id", bus("namespaces")),
  parent("servicebus_queue", "namespace_id", bus("namespaces")),
  parent("servicebus_queue_authorization_rule", "queue_id", bus("namespaces/queues")),
  parent("servicebus_subscription", "topic_id", bus("namespaces/topics")),
  parent("servicebus_subscription_rule", "subscription_id", bus("namespaces/topics/subscriptions")),
  parent("servicebus_topic", "namespace_id", bus("namespaces")),
  parent("servicebus_topic_authorization_rule", "topic_id", bus("namespaces/topics")),
  parent("storage_account_network_rules", "storage_account_id", idIn("Microsoft.Storage", "storageAccounts")),
  parent("storage_share_directory", "storage_share_url", `${ACCOUNT}.file.core.windows.net/mysharename`, {
    configuration: { name: "myname", storage_share_url: `${ACCOUNT}.file.core.windows.net/mysharename` },
  }),
  parent(
    "storage_table_entity",
    "storage_table_id",
    `${ACCOUNT}.table.core.windows.net/Tables('mytablename')`,
    {
      harm: "updated",
    },
  ),
  parent("virtual_machine_extension", "virtual_machine_id", idIn("Microsoft.Compute", "virtualMachines"), {
    old: { virtual_machine_id: null },
  }),
];

const renameProof = proofsOf("renamed-arguments");

/** Without the rule, the provider reads no value for the new argument. */
const renamed = (name, old, reads, rest = {}) => renameProof(name, "misread", "", { old, reads, ...rest });

const sku = (name, value) =>
  renamed(name, { "sku.#": "1", "sku.0.name": value, sku_name: null }, { sku_name: value });

const RENAMED = [
  renamed(
    "api_management",
    { "sku.#": "1", "sku.0.name": "Developer", "sku.0.capacity": "1", sku_name: null },
    { sku_name: "Developer_1" },
  ),
  sku("automation_account", "Basic"),
  sku("cognitive_account", "S0"),
  renamed("cosmosdb_account", { enable_automatic_failover: "true" }, { automatic_failover_enabled: true }),
  renamed("cosmosdb_sql_container", { partition_key_path: "/tenant" }, { partition_key_paths: ["/tenant"] }),
  renameProof("dedicated_host_group", "replaced", "zone", { madeUp: full(V1) }),
  renamed(
    "function_app",
    {},
    { storage_account_name: "mystorageaccountname", storage_account_access_key: "c2FtcGxl" },
  ),
  sku("key_vault", "standard"),
  renamed(
    "kubernetes_cluster_node_pool",
    { "availability_zones.#": "1", "availability_zones.0": "2", enable_auto_scaling: "true" },
    { zones: ["2"], auto_scaling_enabled: true },
  ),
  renamed("lb_rule", { backend_address_pool_id: GROUP }, { backend_address_pool_ids: [GROUP] }),
  renameProof("managed_disk", "replaced", "zone", { madeUp: full(V1) }),
  renamed("management_group", { group_id: "sales" }, { name: "sales" }),
  renamed("network_interface", { enable_ip_forwarding: "true" }, { ip_forwarding_enabled: true }),
  sku("notification_hub_namespace", "Free"),
  renamed(
    "postgresql_server",
    { ssl_enforcement: "Enabled", "storage_profile.0.storage_mb": "5120" },
    { ssl_enforcement_enabled: true, storage_mb: 5120, geo_redundant_backup_enabled: false },
  ),
  renamed(
    "public_ip",
    { allocation_method: null, public_ip_address_allocation: "static" },
    { allocation_method: "Static" },
  ),
  renamed("redis_cache", { enable_non_ssl_port: "true" }, { non_ssl_port_enabled: true }),
  sku("relay_namespace", "Standard"),
  renamed("route_table", { disable_bgp_route_propagation: "true" }, { bgp_route_propagation_enabled: false }),
  renameProof("servicebus_queue", "replaced", "partitioning_enabled"),
  renamed(
    "servicebus_subscription",
    { enable_batched_operations: "true" },
    { batched_operations_enabled: true },
  ),
  renameProof("servicebus_topic", "replaced", "partitioning_enabled", { madeUp: full(V1) }),
  renamed("storage_account", { enable_https_traffic_only: "true" }, { https_traffic_only_enabled: true }),
  renamed(
    "subnet",
    { address_prefix: "10.0.1.0/24", enforce_private_link_endpoint_network_policies: "true" },
    { address_prefixes: ["10.0.1.0/24"], private_endpoint_network_policies: "Disabled" },
  ),
  renamed(
    "virtual_network",
    {},
    { subnet: [{ address_prefixes: ["myaddressprefix"] }] },
    { madeUp: blocks(V1) },
  ),
];

const OTHERS: Proof[] = [
  {
    rule: "azurerm-2-value-spelling",
    type: "azurerm_storage_blob",
    madeUp: V1,
    old: { type: "block" },
    configuration: {
      name: "myname",
      storage_account_name: "mystorageaccountname",
      storage_container_name: "mystoragecontainername",
      type: "Block",
    },
    harm: "replaced",
    detail: "type",
  },
  {
    rule: "azurerm-3-value-spelling",
    type: "azurerm_lb",
    madeUp: V1,
    old: { sku: "standard" },
    configuration: { name: "myname", resource_group_name: "myresourcegroupname", location: "westeurope" },
    harm: "replaced",
    detail: "sku",
  },
  {
    rule: "azurerm-3-value-spelling",
    type: "azurerm_servicebus_namespace",
    madeUp: V1,
    old: { sku: "premium" },
    harm: "replaced",
    detail: "sku",
  },
  {
    rule: "azurerm-container-group-arguments",
    madeUp: V1,
    harm: "replaced",
    detail: "exposed_port",
    reads: { exposed_port: [{ port: 1, protocol: "TCP" }] },
  },
  {
    rule: "azurerm-kubernetes-cluster-arguments",
    madeUp: { release: "1.35.0", variant: "blocks" },
    harm: "replaced",
    detail: "role_based_access_control_enabled",
    reads: { default_node_pool: [{ name: "myname", type: "AvailabilitySet", node_count: 1 }] },
  },
  {
    rule: "azurerm-network-connection-monitor-classic",
    madeUp: V1,
    harm: "replaced",
    detail: "network_watcher_id",
    onlyWarns: true,
  },
];

export const argumentProofs = [...LATER, ...PARENTS, ...RENAMED, ...OTHERS];
