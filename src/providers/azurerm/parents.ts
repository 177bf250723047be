// These types once named their parent, and now take its id. The provider reads that from the object's own id, as here.
import { typesAfter } from "../per-type.js";
import type { Rule, Verb } from "../rule.js";
import { copy, derive, rewrite, since } from "../verbs.js";
import { ancestor, rowsOf } from "./shared.js";

const row = rowsOf({
  suffix: "parent",
  summary: "stored its parent as the provider now refers to it",
  harm: "Without a refresh, the object is replaced",
});

/** The types that named their factory in `data_factory_name`. */
export const dataFactoryParts = (): string[] => [
  "azurerm_data_factory_pipeline",
  "azurerm_data_factory_trigger_schedule",
  ...typesAfter(
    "azurerm_data_factory_dataset_",
    "azure_blob binary cosmosdb_sqlapi delimited_text http json mysql parquet postgresql snowflake sql_server_table",
  ),
  ...typesAfter("azurerm_data_factory_integration_runtime_", "azure azure_ssis self_hosted"),
  ...typesAfter(
    "azurerm_data_factory_linked_service_",
    `azure_blob_storage azure_databricks azure_file_storage azure_function azure_sql_database azure_table_storage cosmosdb
    cosmosdb_mongoapi data_lake_storage_gen2 key_vault mysql odata postgresql sftp snowflake sql_server synapse web`,
  ),
];

export const iotHubEndpoints = (): string[] =>
  typesAfter("azurerm_iothub_endpoint_", "eventhub servicebus_queue servicebus_topic storage_container");

/** A directory's id is the URL of its share, followed by its path. */
const shareUrl = (path: string): Verb =>
  derive(path, ({ attributes }) => /^https:\/\/[^/]+\/[^/]+/.exec(attributes.text("id"))?.[0] ?? "");

const tableUrl = derive("storage_table_id", ({ attributes }) => {
  const [, endpoint, table] = /^(https:\/\/[^/]+)\/(\w+)\(/.exec(attributes.text("id")) ?? [];
  return endpoint && table ? `${endpoint}/Tables('${table}')` : "";
});

/** It held the group's name. */
const managementGroup = rewrite("management_group_id", (text) =>
  text.startsWith("/") ? text : `/providers/Microsoft.Management/managementGroups/${text}`,
);

export const parents = (): Rule[] => [
  {
    ...row("azurerm_automation", "2.0.0", copy("account_name", "automation_account_name")),
    types: typesAfter("azurerm_automation_", "runbook credential schedule"),
  },
  {
    ...row("azurerm_data_factory", "2.90.0", ancestor("data_factory_id", "factories")),
    types: dataFactoryParts(),
  },
  { ...row("azurerm_iothub_endpoint", "2.91.0", ancestor("iothub_id", "iotHubs")), types: iotHubEndpoints() },
  row("azurerm_key_vault_access_policy", "2.0.0", ancestor("key_vault_id", "vaults")),
  {
    ...row(
      "azurerm_log_analytics_linked_service",
      "2.41.0",
      ancestor("workspace_id", "workspaces"),
      copy("resource_id", "read_access_id"),
      copy("linked_service_properties.0.resource_id", "read_access_id"),
    ),
    harm: "Without a refresh, the plan shows an update",
  },
  {
    ...row("azurerm_policy_definition", "3.0.0", managementGroup),
    types: ["azurerm_policy_definition", "azurerm_policy_set_definition"],
  },
  row("azurerm_servicebus_namespace_authorization_rule", "2.91.0", ancestor("namespace_id", "namespaces")),
  row("azurerm_servicebus_queue", "2.91.0", ancestor("namespace_id", "namespaces")),
  row("azurerm_servicebus_queue_authorization_rule", "2.91.0", ancestor("queue_id", "queues")),
  row("azurerm_servicebus_subscription", "2.91.0", ancestor("topic_id", "topics")),
  row("azurerm_servicebus_subscription_rule", "2.91.0", ancestor("subscription_id", "subscriptions")),
  row("azurerm_servicebus_topic", "2.91.0", ancestor("namespace_id", "namespaces")),
  row("azurerm_servicebus_topic_authorization_rule", "2.91.0", ancestor("topic_id", "topics")),
  row("azurerm_storage_account_network_rules", "2.78.0", ancestor("storage_account_id", "storageAccounts")),
  row(
    "azurerm_storage_share_directory",
    "3.96.0",
    shareUrl("storage_share_id"),
    since("4.54.0", shareUrl("storage_share_url")),
  ),
  {
    ...row("azurerm_storage_table_entity", "3.96.0", tableUrl),
    harm: "Without a refresh, the plan shows an update",
  },
  row("azurerm_virtual_machine_extension", "2.0.0", ancestor("virtual_machine_id", "virtualMachines")),
];
