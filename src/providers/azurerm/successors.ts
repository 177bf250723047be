import { typesAfter } from "../per-type.js";
import type { Succession } from "../tables.js";

const by = (types: string, how?: string): Succession => ({
  types: types.split(" ").map((type) => `azurerm_${type}`),
  how,
});

const retired = (how: string): Succession => ({ types: [], how });

/** The same for each of these types, whose names follow the prefix. */
const each = (prefix: string, names: string, succession: Succession): Record<string, Succession> =>
  Object.fromEntries(typesAfter(`azurerm_${prefix}`, names).map((type) => [type, succession]));

const NEW_OBJECT = "That is another kind of object in Azure, so make it first and move the work there.";
const FLEXIBLE =
  "Azure has retired the single server. Move its data to a flexible server first, unless Azure has done so.";

function toFlexibleServer(engine: string): Record<string, Succession> {
  return {
    [`azurerm_${engine}_configuration`]: by("mysql_flexible_server_configuration", FLEXIBLE),
    [`azurerm_${engine}_database`]: by("mysql_flexible_database", FLEXIBLE),
    [`azurerm_${engine}_firewall_rule`]: by("mysql_flexible_server_firewall_rule", FLEXIBLE),
    [`azurerm_${engine}_server`]: by("mysql_flexible_server", FLEXIBLE),
    [`azurerm_${engine}_virtual_network_rule`]: retired(
      "A flexible server joins a network through its `delegated_subnet_id`, or a private endpoint.",
    ),
  };
}

const serviceRetired = (service: string): Succession => retired(`Azure has retired ${service}.`);

/** The successor has this object as a block, and is in the state already. */
const nowBlock = (block: string, owner: string): Succession =>
  retired(
    `Declare it as the \`${block}\` block of \`azurerm_${owner}\`, and use \`state rm\`: destroying it removes the setting.`,
  );

export const successors = (): Record<string, Succession> => ({
  azurerm_app_service_environment: by("app_service_environment_v3", NEW_OBJECT),
  azurerm_cdn_frontdoor_route_disable_link_to_default_domain: retired(
    "Set `link_to_default_domain` on the route instead.",
  ),
  azurerm_connection_monitor: by(
    "network_connection_monitor",
    "Migrate it to a version 2 monitor in Azure first.",
  ),
  azurerm_container_service: by("kubernetes_cluster", NEW_OBJECT),
  azurerm_cost_management_export_resource_group: by("resource_group_cost_management_export"),
  ...each("data_lake_analytics_", "account firewall_rule", serviceRetired("Data Lake Analytics")),
  ...each(
    "data_lake_",
    "store store_file store_firewall_rule store_virtual_network_rule",
    by("storage_account storage_data_lake_gen2_filesystem", NEW_OBJECT),
  ),
  azurerm_data_share_dataset_data_lake_gen1: by("data_share_dataset_data_lake_gen2", NEW_OBJECT),
  azurerm_databox_edge_order: retired("Azure's API no longer takes such orders."),
  azurerm_devspace_controller: serviceRetired("Dev Spaces"),
  ...each(
    "hdinsight_",
    "ml_services_cluster rserver_cluster storm_cluster",
    retired("HDInsight 4.0 has no such kind of cluster."),
  ),
  azurerm_integration_service_environment: by("logic_app_standard", NEW_OBJECT),
  ...each(
    "iot_time_series_insights_",
    `access_policy event_source_eventhub event_source_iothub gen2_environment reference_data_set
    standard_environment`,
    serviceRetired("Time Series Insights"),
  ),
  azurerm_kusto_database_principal: by("kusto_database_principal_assignment"),
  ...each(
    "logz_",
    "monitor sub_account sub_account_tag_rule tag_rule",
    serviceRetired("its Logz.io service"),
  ),
  ...toFlexibleServer("mariadb"),
  ...each(
    "media_",
    `asset asset_filter content_key_policy job live_event live_event_output services_account services_account_filter
    streaming_endpoint streaming_locator streaming_policy transform`,
    serviceRetired("Media Services"),
  ),
  ...each("", "metric_alertrule monitor_metric_alertrule", by("monitor_metric_alert", NEW_OBJECT)),
  azurerm_monitor_action_rule_action_group: by("monitor_alert_processing_rule_action_group"),
  azurerm_monitor_action_rule_suppression: by("monitor_alert_processing_rule_suppression"),
  azurerm_monitor_log_profile: by("monitor_diagnostic_setting", NEW_OBJECT),
  ...toFlexibleServer("mysql"),
  azurerm_mysql_active_directory_administrator: by(
    "mysql_flexible_server_active_directory_administrator",
    FLEXIBLE,
  ),
  azurerm_mysql_server_key: retired("A flexible server takes its key in a `customer_managed_key` block."),
  ...each("scheduler_", "job job_collection", by("logic_app_workflow", NEW_OBJECT)),
  ...each(
    "service_fabric_mesh_",
    "application local_network secret secret_value",
    serviceRetired("Service Fabric Mesh"),
  ),
  azurerm_servicebus_namespace_network_rule_set: nowBlock("network_rule_set", "servicebus_namespace"),
  azurerm_sql_active_directory_administrator: nowBlock("azuread_administrator", "mssql_server"),
  ...each("video_", "analyzer analyzer_edge_module", serviceRetired("Video Analyzer")),
});
