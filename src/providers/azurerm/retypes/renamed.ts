import type { Rule } from "../../rule.js";
import { copy, derive, drop, move, rewrite } from "../../verbs.js";
import { retype } from "./row.js";

const RECOVERY = {
  recovery_network_mapping: "site_recovery_network_mapping",
  recovery_replicated_vm: "site_recovery_replicated_vm",
  recovery_services_fabric: "site_recovery_fabric",
  recovery_services_protected_vm: "backup_protected_vm",
  recovery_services_protection_container: "site_recovery_protection_container",
  recovery_services_protection_container_mapping: "site_recovery_protection_container_mapping",
  recovery_services_protection_policy_vm: "backup_policy_vm",
  recovery_services_replication_policy: "site_recovery_replication_policy",
};

const toAzuread = (name: string, todo: string[], ...steps: Rule["steps"]): Rule =>
  retype(`azurerm_azuread_${name}`, `azuread_${name}`, "1.10.0", { steps, todo });

const servicePlanSystem = derive("os_type", ({ attributes }) => {
  if (attributes.isTrue("is_xenon")) return "WindowsContainer";
  return attributes.isTrue("reserved") || attributes.isTrue("properties.0.reserved") ? "Linux" : "Windows";
});

export const renamedTypes = (): Rule[] => [
  retype("azurerm_api_management_property", "azurerm_api_management_named_value", "2.7.0", {
    steps: [rewrite("id", (id) => id.replace(/\/properties(?=\/[^/]+$)/, "/namedValues"))],
  }),
  {
    ...retype("azurerm_app_service_plan", "azurerm_service_plan", "3.88.0", {
      schemaVersion: 1,
      steps: [
        // This is the work of the successor's one upgrader.
        rewrite("id", (id) => id.replace(/\/serverfarms(?=\/[^/]+$)/, "/serverFarms")),
        servicePlanSystem,
        copy("sku.0.size", "sku_name"),
        copy("sku.0.capacity", "worker_count"),
        move("per_site_scaling", "per_site_scaling_enabled"),
        move("zone_redundant", "zone_balancing_enabled"),
        drop("is_xenon", "maximum_number_of_workers", "properties", "sku"),
      ],
      todo: ['os_type  = "<Linux, Windows or WindowsContainer>"', 'sku_name = "<the size of its sku block>"'],
    }),
    harm: "The type is deprecated, and `moved` can't reach its successor",
  },
  retype("azurerm_autoscale_setting", "azurerm_monitor_autoscale_setting", "1.22.0"),
  toAzuread("application", ['display_name = "<its name>"'], copy("id", "object_id")),
  toAzuread("service_principal", [`client_id = "<its application's client_id>"`], copy("id", "object_id")),
  toAzuread("service_principal_password", ["# remove value: the state keeps it"]),
  retype("azurerm_dashboard", "azurerm_portal_dashboard", "3.0.0"),
  retype(
    "azurerm_data_factory_integration_runtime_managed",
    "azurerm_data_factory_integration_runtime_azure_ssis",
    "2.47.0",
    { todo: [`data_factory_id = "<its factory's id>"`] },
  ),
  retype("azurerm_ddos_protection_plan", "azurerm_network_ddos_protection_plan", "1.25.0"),
  retype("azurerm_graph_account", "azurerm_graph_services_account", "3.69.0"),
  retype("azurerm_iot_dps", "azurerm_iothub_dps", "1.37.0", { steps: [drop("sku.*.tier")] }),
  retype("azurerm_iot_dps_certificate", "azurerm_iothub_dps_certificate", "1.37.0"),
  retype("azurerm_log_analytics_workspace_linked_service", "azurerm_log_analytics_linked_service", "1.22.0", {
    todo: [`workspace_id   = "<its workspace's id>"`, 'read_access_id = "<its resource_id>"'],
  }),
  retype("azurerm_packet_capture", "azurerm_network_packet_capture", "2.28.0", { schemaVersion: 1 }),
  retype("azurerm_private_link_endpoint", "azurerm_private_endpoint", "1.39.0"),
  ...Object.entries(RECOVERY).map(([from, to]) =>
    retype(`azurerm_${from}`, `azurerm_${to}`, "1.40.0", { steps: [drop("tags")] }),
  ),
  retype(
    "azurerm_security_center_assessment_metadata",
    "azurerm_security_center_assessment_policy",
    "2.51.0",
  ),
  retype(
    "azurerm_security_center_server_vulnerability_assessment",
    "azurerm_security_center_server_vulnerability_assessment_virtual_machine",
    "3.0.0",
    {
      when: ({ attributes }) => attributes.text("hybrid_machine_id") === "",
      steps: [drop("hybrid_machine_id")],
    },
  ),
  retype("azurerm_template_deployment", "azurerm_resource_group_template_deployment", "2.30.0", {
    steps: [
      move("template_body", "template_content"),
      move("parameters_body", "parameters_content"),
      drop("outputs", "parameters"),
    ],
    todo: [
      "# unlike the old type, this one deletes what its template made when it is destroyed, unless the provider has",
      "# features { template_deployment { delete_nested_items_during_deletion = false } }",
      'template_content   = "<its template_body>"',
      'parameters_content = jsonencode({ "<name>" = { value = "<value>" } })',
    ],
  }),
  retype(
    "azurerm_virtual_machine_configuration_policy_assignment",
    "azurerm_policy_virtual_machine_configuration_assignment",
    "2.67.0",
    { steps: [drop("configuration.*.name")] },
  ),
];
