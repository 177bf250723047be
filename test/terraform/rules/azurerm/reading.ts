// The provider fails to read these objects, or reads them wrongly.
import { GROUP, idIn, SUBSCRIPTION } from "../../../../scripts/sweep/providers/azurerm/ids.js";
import type { Proof } from "../proof.js";
import { full, proofsOf, V1, V2 } from "./rows.js";

const listProof = proofsOf("lists");

const list = (name, detail, madeUp = full(V1)) => listProof(name, "emptied", detail, { madeUp });

/** An object from before any release that the sweep has, with one element in a set. */
const early = (name, set, element, rest = {}) =>
  listProof(name, "emptied", set.replace(/\.\d+/g, ""), {
    old: { [`${set}.#`]: "1", ...moved(set, element) },
    ...rest,
  });

/** The sweep's first element makes way for one under a hash. */
function moved(set, element) {
  const members =
    typeof element === "string"
      ? [["", element]]
      : Object.entries(element).map(([name, text]) => [`.${name}`, text]);
  return Object.fromEntries(
    members.flatMap(([suffix, text]) => [
      [`${set}.0${suffix}`, null],
      [`${set}.2147483${suffix}`, text],
    ]),
  );
}

const LISTS = [
  early("application_gateway", "sku", { name: "Standard_Small", tier: "Standard", capacity: "1" }),
  early("container_registry", "georeplications", { location: "northeurope" }),
  early("cosmosdb_account", "consistency_policy", {
    consistency_level: "BoundedStaleness",
    max_interval_in_seconds: "5",
    max_staleness_prefix: "100",
  }),
  listProof("cosmosdb_mongo_collection", "emptied", "index.keys", {
    madeUp: V2,
    old: { "index.#": "1", "index.1234.keys.#": "1", "index.1234.keys.5678": "_id" },
  }),
  early("express_route_circuit", "sku", { tier: "Standard", family: "MeteredData" }),
  list("firewall_application_rule_collection", "rule.source_addresses"),
  list("firewall_nat_rule_collection", "rule.protocols"),
  list("firewall_network_rule_collection", "rule.protocols"),
  listProof("firewall_policy", "emptied", "dns.servers", { madeUp: full(V2), old: {} }),
  listProof("firewall_policy_rule_collection_group", "emptied", "network_rule_collection.rule.protocols", {
    madeUp: V2,
    old: {
      "network_rule_collection.#": "1",
      "network_rule_collection.12.name": "outbound",
      "network_rule_collection.12.action": "Allow",
      "network_rule_collection.12.priority": "400",
      "network_rule_collection.12.rule.#": "1",
      "network_rule_collection.12.rule.34.name": "dns",
      "network_rule_collection.12.rule.34.protocols.#": "1",
      "network_rule_collection.12.rule.34.protocols.56": "UDP",
      "network_rule_collection.12.rule.34.destination_ports.#": "1",
      "network_rule_collection.12.rule.34.destination_ports.78": "53",
    },
  }),
  early(
    "image",
    "os_disk",
    { os_type: "Linux", storage_type: "Standard_LRS" },
    {
      configuration: {
        name: "myname",
        resource_group_name: "myresourcegroupname",
        location: "westeurope",
        os_disk: [{ os_type: "Linux", storage_type: "Standard_LRS" }],
      },
    },
  ),
  early("kubernetes_cluster", "service_principal", { client_id: "client", client_secret: "secret" }),
  list("lb_backend_address_pool", "load_balancing_rules"),
  list("netapp_volume", "export_policy_rule.rule_index"),
  list("network_interface", "dns_servers"),
  list("shared_image_version", "target_region.name"),
  list("traffic_manager_profile", "dns_config.relative_name", { release: "1.35.0" }),
  early("virtual_machine", "network_interface_ids", idIn("Microsoft.Network", "networkInterfaces")),
  early("virtual_machine_scale_set", "sku", { name: "Standard_A1", tier: "Standard", capacity: "1" }),
];

const NUMBERS = [
  proofsOf("numbers")("redis_cache", "error", "number", {
    old: { "redis_configuration.0.maxclients": "" },
  }),
];

const schemaProof = proofsOf("old-schema");

const AT_0 = { schemaVersion: 0 };

const OLD_SCHEMAS = [
  schemaProof("cosmosdb_sql_container", "replaced", "partition_key_paths"),
  schemaProof("eventhub_authorization_rule", "emptied", "primary_key"),
  schemaProof("eventhub_namespace_authorization_rule", "emptied", "primary_key"),
  schemaProof("kubernetes_cluster", "replaced", "role_based_access_control_enabled"),
  schemaProof("kubernetes_cluster_node_pool", "updated", "zones", { madeUp: full(V1) }),
  schemaProof("redis_cache", "misread", "", {
    old: { enable_non_ssl_port: "true" },
    reads: { non_ssl_port_enabled: true },
  }),
  schemaProof("servicebus_subscription", "updated", "batched_operations_enabled", { madeUp: full(V1) }),
  schemaProof("kusto_script", "replaced", "script_level", { madeUp: V2, old: {} }),
  schemaProof("managed_disk", "replaced", "performance_plus_enabled"),
  schemaProof("monitor_action_group", "replaced", "location"),
  schemaProof("monitor_activity_log_alert", "replaced", "location"),
  schemaProof("monitor_scheduled_query_rules_log", "emptied", "data_source_id", {
    madeUp: V2,
    old: {},
    ...AT_0,
  }),
  schemaProof("notification_hub_namespace", "replaced", "replication_region"),
  schemaProof("servicebus_namespace", "replaced", "premium_messaging_partitions", AT_0),
  schemaProof("snapshot", "replaced", "incremental_enabled"),
  schemaProof("storage_account", "replaced", "dns_endpoint_type"),
  schemaProof("storage_container", "replaced", "encryption_scope_override_enabled", AT_0),
  schemaProof("storage_share", "replaced", "enabled_protocol", AT_0),
  schemaProof("user_assigned_identity", "emptied", "tags"),
];

const upgraderProof = proofsOf("upgrader");

const crash = (name, rest = {}) => upgraderProof(name, "error", "crashed", rest);

const UPGRADERS = [
  upgraderProof("api_management_api_version_set", "misread", "", {
    reads: { id: idIn("Microsoft.ApiManagement", "service/apiVersionSets") },
  }),
  upgraderProof("consumption_budget_subscription", "replaced", "subscription_id", {
    madeUp: V2,
    ...AT_0,
    old: { subscription_id: "00000000-0000-0000-0000-000000000000" },
    reads: { subscription_id: SUBSCRIPTION },
  }),
  crash("container_registry", {
    schemaVersion: 1,
    old: { "storage_account.#": "1", "storage_account.1234.name": "images" },
    reads: { sku: "Classic" },
  }),
  upgraderProof("dns_zone", "error", "staticDnsZones", {
    beside: {
      azurerm_resource_group: {
        id: `${SUBSCRIPTION}/resourceGroups/MyResourceGroupName`,
        name: "MyResourceGroupName",
      },
    },
    configuration: { name: "myname", resource_group_name: "MyResourceGroupName" },
    reads: {
      id: `${SUBSCRIPTION}/resourceGroups/MyResourceGroupName/providers/Microsoft.Network/dnsZones/myname`,
    },
  }),
  crash("key_vault", {
    schemaVersion: 0,
    old: {
      "access_policy.0.certificate_permissions.#": null,
      "access_policy.0.certificate_permissions.0": null,
    },
  }),
  crash("kubernetes_cluster", {
    madeUp: undefined,
    old: {
      id: idIn("Microsoft.ContainerService", "managedClusters"),
      name: "myname",
      resource_group_name: "myresourcegroupname",
      location: "westeurope",
      dns_prefix: "myname",
      "agent_pool_profile.#": "1",
      "agent_pool_profile.0.name": "default",
      "agent_pool_profile.0.count": "3",
      "agent_pool_profile.0.vm_size": "Standard_D2_v2",
      "service_principal.#": "1",
      "service_principal.1234.client_id": "client",
      "service_principal.1234.client_secret": "secret",
    },
    configuration: {
      name: "myname",
      resource_group_name: "myresourcegroupname",
      location: "westeurope",
      dns_prefix: "myname",
      role_based_access_control_enabled: false,
      default_node_pool: [
        { name: "default", node_count: 3, vm_size: "Standard_D2_v2", type: "AvailabilitySet" },
      ],
      service_principal: [{ client_id: "client", client_secret: "secret" }],
    },
    reads: { role_based_access_control_enabled: false, default_node_pool: [{ node_count: 3 }] },
  }),
  crash("network_watcher_flow_log", {
    reads: {
      id: `${idIn("Microsoft.Network", "networkWatchers")}/flowLogs/Microsoft.Networkmyresourcegroupnamemyname`,
    },
  }),
  upgraderProof("stream_analytics_cluster", "error", "KustoCluster", { madeUp: V2 }),
  upgraderProof("virtual_machine_scale_set", "misread", "", { ...AT_0, reads: { name: "myname" } }),
];

const CLUSTER = idIn("Microsoft.ContainerService", "managedClusters");
const PLAN = idIn("Microsoft.Web", "serverFarms");

const IDS: Proof[] = [
  {
    rule: "azurerm-id-spelling",
    type: "azurerm_servicebus_subscription",
    madeUp: V1,
    harm: "error",
    detail: "staticMicrosoftServiceBus",
  },
  {
    rule: "azurerm-id-spelling",
    type: "azurerm_resource_group",
    madeUp: V1,
    old: { id: GROUP.replace("resourceGroups", "resourcegroups") },
    harm: "misread",
    reads: { id: GROUP },
  },
  {
    rule: "azurerm-id-spelling",
    type: "azurerm_monitor_diagnostic_setting",
    old: {
      id: `${PLAN.replace("serverFarms", "serverfarms")}|logs`,
      name: "logs",
      target_resource_id: PLAN.replace("serverFarms", "serverfarms"),
    },
    configuration: { name: "logs", target_resource_id: PLAN },
    harm: "replaced",
    detail: "target_resource_id",
    reads: { id: `${PLAN}|logs` },
  },
  {
    rule: "azurerm-role-assignment-scope",
    madeUp: V1,
    old: { scope: CLUSTER.replace("resourceGroups", "resourcegroups") },
    configuration: { scope: CLUSTER, principal_id: "00000000-0000-0000-0000-000000000000" },
    harm: "replaced",
    detail: "scope",
    onlyWarns: true,
  },
];

export const readingProofs = [...LISTS, ...NUMBERS, ...OLD_SCHEMAS, ...UPGRADERS, ...IDS];
