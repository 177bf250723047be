import { NO_GUID } from "../../../../scripts/sweep/plugin/azure.js";
import { GROUP, idIn, SUBSCRIPTION } from "../../../../scripts/sweep/providers/azurerm/ids.js";
import type { Proof } from "../proof.js";
import { blocks, full, V1, V2 } from "./rows.js";

const moved = (from, to, rest = {}): Proof => ({
  rule: `azurerm-${from}-to-${to}`.replaceAll("_", "-"),
  madeUp: full(V1),
  harm: "gone",
  ...rest,
});

const RENAMED = [
  moved("api_management_property", "api_management_named_value", {
    madeUp: V1,
    reads: { id: idIn("Microsoft.ApiManagement", "service/namedValues") },
  }),
  moved("app_service_plan", "service_plan", {
    madeUp: V1,
    old: { reserved: "true", "sku.0.size": "S1" },
    harm: "misread",
    reads: { id: idIn("Microsoft.Web", "serverFarms"), os_type: "Linux", sku_name: "S1" },
  }),
  moved("autoscale_setting", "monitor_autoscale_setting", {
    reads: { id: idIn("Microsoft.Insights", "autoScaleSettings") },
  }),
  moved("azuread_application", "azuread", {
    reads: { id: `/applications/${NO_GUID}`, object_id: NO_GUID, display_name: "myname" },
  }),
  moved("azuread_service_principal", "azuread", {
    madeUp: V1,
    reads: { id: `/servicePrincipals/${NO_GUID}`, object_id: NO_GUID },
  }),
  moved("azuread_service_principal_password", "azuread", {
    reads: { id: `${NO_GUID}/password/${NO_GUID}`, service_principal_id: `/servicePrincipals/${NO_GUID}` },
  }),
  moved("dashboard", "portal_dashboard"),
  moved("data_factory_integration_runtime_managed", "data_factory_integration_runtime_azure_ssis", {
    reads: { data_factory_id: idIn("Microsoft.DataFactory", "factories") },
  }),
  moved("ddos_protection_plan", "network_ddos_protection_plan"),
  moved("graph_account", "graph_services_account", {
    madeUp: undefined,
    typed: {
      id: idIn("Microsoft.GraphServices", "accounts"),
      name: "myname",
      resource_group_name: "myresourcegroupname",
      application_id: NO_GUID,
    },
  }),
  moved("iot_dps", "iothub_dps"),
  moved("iot_dps_certificate", "iothub_dps_certificate", { madeUp: V1 }),
  moved("log_analytics_workspace_linked_service", "log_analytics_linked_service", {
    reads: { id: idIn("Microsoft.OperationalInsights", "workspaces/linkedServices") },
  }),
  moved("packet_capture", "network_packet_capture"),
  moved("private_link_endpoint", "private_endpoint"),
  moved("recovery_network_mapping", "site_recovery_network_mapping", { madeUp: V1 }),
  moved("recovery_replicated_vm", "site_recovery_replicated_vm"),
  moved("recovery_services_fabric", "site_recovery_fabric", { madeUp: V1 }),
  moved("recovery_services_protected_vm", "backup_protected_vm"),
  moved("recovery_services_protection_container", "site_recovery_protection_container", { madeUp: V1 }),
  moved("recovery_services_protection_container_mapping", "site_recovery_protection_container_mapping", {
    madeUp: V1,
  }),
  moved("recovery_services_protection_policy_vm", "backup_policy_vm", { madeUp: V1 }),
  moved("recovery_services_replication_policy", "site_recovery_replication_policy", { madeUp: V1 }),
  moved("security_center_assessment_metadata", "security_center_assessment_policy", { madeUp: full(V2) }),
  moved(
    "security_center_server_vulnerability_assessment",
    "security_center_server_vulnerability_assessment_virtual_machine",
    {
      madeUp: V2,
      old: { hybrid_machine_id: "", virtual_machine_id: idIn("Microsoft.Compute", "virtualMachines") },
    },
  ),
  moved("template_deployment", "resource_group_template_deployment", {
    old: { template_body: '{"resources":[]}' },
    reads: { template_content: '{"resources":[]}' },
  }),
  moved(
    "virtual_machine_configuration_policy_assignment",
    "policy_virtual_machine_configuration_assignment",
    {
      madeUp: full(V2),
    },
  ),
];

const SERVER = idIn("Microsoft.Sql", "servers");
const INSTANCE = idIn("Microsoft.Sql", "managedInstances");

const SQL = [
  moved("sql_database", "mssql_database", {
    madeUp: V1,
    old: { requested_service_objective_name: "ElasticPool", elastic_pool_name: "myname" },
    reads: {
      server_id: SERVER,
      sku_name: "ElasticPool",
      elastic_pool_id: idIn("Microsoft.Sql", "servers/elasticPools"),
    },
  }),
  moved("sql_elasticpool", "mssql_elasticpool", {
    madeUp: V1,
    old: { edition: "Standard", dtu: "50", db_dtu_min: "0", db_dtu_max: "10", max_size_gb: "50" },
    configuration: {
      name: "myname",
      resource_group_name: "myresourcegroupname",
      location: "westeurope",
      server_name: "myservername",
      max_size_gb: 50,
      sku: [{ name: "StandardPool", tier: "Standard", capacity: 50 }],
      per_database_settings: [{ min_capacity: 0, max_capacity: 10 }],
    },
    reads: {
      sku: [{ name: "StandardPool", tier: "Standard", capacity: 50 }],
      per_database_settings: [{ min_capacity: 0, max_capacity: 10 }],
    },
  }),
  moved("sql_failover_group", "mssql_failover_group", {
    madeUp: blocks(V1),
    reads: { server_id: SERVER, partner_server: [{ role: "myrole" }] },
  }),
  moved("sql_firewall_rule", "mssql_firewall_rule", { madeUp: V1, reads: { server_id: SERVER } }),
  moved("sql_managed_database", "mssql_managed_database", {
    madeUp: V2,
    reads: { managed_instance_id: INSTANCE },
  }),
  moved("sql_managed_instance", "mssql_managed_instance", { madeUp: V2 }),
  moved(
    "sql_managed_instance_active_directory_administrator",
    "mssql_managed_instance_active_directory_administrator",
    { madeUp: V2, reads: { managed_instance_id: INSTANCE, login_username: "mylogin" } },
  ),
  moved("sql_managed_instance_failover_group", "mssql_managed_instance_failover_group", {
    madeUp: V2,
    old: { managed_instance_name: "myname" },
    reads: { managed_instance_id: INSTANCE },
  }),
  moved("sql_server", "mssql_server", { reads: { id: SERVER } }),
  moved("sql_virtual_network_rule", "mssql_virtual_network_rule", { reads: { server_id: SERVER } }),
];

const SCOPES = {
  management_group: "/providers/Microsoft.Management/managementGroups/mygroup",
  subscription: SUBSCRIPTION,
  resource_group: GROUP,
  resource: SERVER,
};

const PROFILE = idIn("Microsoft.Network", "trafficManagerProfiles");

const SPLIT = [
  ...Object.entries(SCOPES).flatMap(([kind, scope]) =>
    ["policy_assignment", "policy_remediation"].map((name) =>
      moved(name, `${kind}_${name}`, { madeUp: V2, old: { scope }, reads: { [`${kind}_id`]: scope } }),
    ),
  ),
  ...["Azure", "External", "Nested"].map((kind) => {
    const type = `${kind.toLowerCase()}Endpoints`;
    return moved("traffic_manager_endpoint", `traffic_manager_${kind.toLowerCase()}_endpoint`, {
      madeUp: V1,
      old: { id: `${PROFILE}/${type}/myname`, type, endpoint_status: "Enabled" },
      reads: { id: `${PROFILE}/${kind}Endpoints/myname`, profile_id: PROFILE, enabled: true },
    });
  }),
];

export const retypeProofs = [...RENAMED, ...SQL, ...SPLIT];
