// Arguments that are still there, and need a value that only the provider's source tells.
import { isBlank } from "../../../model/attributes/view.js";
import { lacksText } from "../../advice.js";
import type { ArgumentAdvice } from "../../tables.js";

const required = (type: string, since: string, path: string, value: string): ArgumentAdvice => ({
  kind: "required",
  types: [type],
  since,
  path,
  snippet: [`${path} = "${value}"`],
  how: "Another value than the object has replaces it.",
});

/** No old release stored these, so the plan replaces the object until a refresh has. */
const unknown = (type: string, since: string, path: string): ArgumentAdvice => ({
  kind: "required",
  types: [type],
  since,
  path,
  when: lacksText(path),
  replaces: true,
  how: "The state doesn't have it: take the value from Azure, and plan with a refresh.",
});

/** It was optional, and an object that was made without it can't get it. */
const absent = (type: string, since: string, path: string, old = path): ArgumentAdvice => ({
  kind: "required",
  types: [type],
  since,
  path,
  when: (attributes) => lacksText(old)(attributes) && isBlank(attributes.get(path)),
  replaces: true,
  how: "This object has none: give it any value, and ignore it.",
  snippet: ["lifecycle {", `  ignore_changes = [${path}]`, "}"],
});

export const values = (): ArgumentAdvice[] => [
  required("azurerm_firewall", "3.0.0", "sku_name", "<AZFW_VNet, or AZFW_Hub in a virtual hub>"),
  required("azurerm_maps_account", "4.0.0", "location", "global"),
  required("azurerm_monitor_activity_log_alert", "4.0.0", "location", "global"),
  required("azurerm_network_watcher_flow_log", "3.0.0", "name", "<the name in the upgraded state>"),
  required("azurerm_security_center_contact", "4.0.0", "name", "default1"),
  required("azurerm_synapse_sql_pool", "4.0.0", "storage_account_type", "GRS"),
  unknown("azurerm_image", "4.0.0", "data_disk.*.storage_type"),
  unknown("azurerm_image", "4.0.0", "os_disk.*.storage_type"),
  unknown("azurerm_sentinel_watchlist", "3.2.0", "item_search_key"),
  unknown("azurerm_storage_blob", "2.0.0", "type"),
  absent("azurerm_cosmosdb_gremlin_graph", "2.57.0", "partition_key_path"),
  absent("azurerm_cosmosdb_sql_container", "4.0.0", "partition_key_paths", "partition_key_path"),
  absent("azurerm_virtual_hub_ip", "3.0.0", "public_ip_address_id"),
  // The state can't tell whether these were set, as they have a default.
  {
    kind: "removed",
    types: ["azurerm_log_analytics_linked_service"],
    since: "3.0.0",
    path: "linked_service_name",
  },
  { kind: "removed", types: ["azurerm_network_connection_monitor"], since: "3.0.0", path: "auto_start" },
  {
    kind: "meaning-changed",
    types: ["azurerm_policy_definition", "azurerm_policy_set_definition"],
    since: "3.0.0",
    path: "management_group_id",
    when: (attributes) => /^[^/]/.test(attributes.text("management_group_id")),
    how: "It takes the group's `id`, where it took its name.",
  },
  {
    kind: "meaning-changed",
    types: ["azurerm_role_definition"],
    since: "2.27.0",
    path: "id",
    replacement: "role_definition_resource_id",
  },
];
