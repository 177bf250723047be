// Arguments that have a new name or form. Each row gives a line of the checklist, and a step that copies the value.
import { groupBy } from "../../util/collections.js";
import type { Rule, Verb } from "../rule.js";
import type { ArgumentAdvice } from "../tables.js";
import { copy, derive, since } from "../verbs.js";
import { flag, listOf, rowsOf, spell } from "./shared.js";

interface Rename extends Pick<ArgumentAdvice, "oldDefault" | "how" | "replaces"> {
  readonly type: string;
  /** The release that removed the old argument. */
  readonly since: string;
  readonly path: string;
  readonly to: string;
  readonly steps: readonly Verb[];
}

type Details = Partial<Pick<Rename, "steps" | "oldDefault" | "how" | "replaces">>;

function renamed(type: string, since: string, path: string, to: string, details: Details = {}): Rename {
  return { type, since, path, to, steps: [copy(path, to)], ...details };
}

const asList = (type: string, since: string, path: string, to: string): Rename =>
  renamed(type, since, path, to, { steps: [listOf(to, path)], how: "It takes a list." });

const asOpposite = (type: string, since: string, path: string, to: string): Rename =>
  renamed(type, since, path, to, { steps: [flag(to, path, "false")], how: "It takes the opposite value." });

const asOne = (type: string, since: string, path: string, to: string): Rename =>
  renamed(type, since, path, to, {
    steps: [copy(`${path}.0`, to)],
    replaces: true,
    how: "It takes one value.",
  });

/** The old argument was optional, so leaving it out with no successor would go unnoticed until the plan. */
const REPLACES = { replaces: true, how: "Without it, the object is replaced." };

const skuName = (type: string): Rename =>
  renamed(type, "2.0.0", "sku", "sku_name", { steps: [copy("sku.0.name", "sku_name")] });

const apiManagementSku = derive("sku_name", ({ attributes }) =>
  attributes.has("sku.0.name") ? `${attributes.text("sku.0.name")}_${attributes.text("sku.0.capacity")}` : "",
);

const connectionPart = (path: string, key: string): Verb =>
  derive(path, ({ attributes }) => {
    const parts = attributes.text("storage_connection_string").split(";");
    return parts.find((part) => part.startsWith(`${key}=`))?.slice(key.length + 1) ?? "";
  });

const subnetPolicies = derive("private_endpoint_network_policies", ({ attributes }) => {
  const path = "enforce_private_link_endpoint_network_policies";
  if (!attributes.has(path)) return "";
  return attributes.isTrue(path) ? "Disabled" : "Enabled";
});

const PROFILE = "storage_profile.0";

const compute = (): Rename[] => [
  asOne("azurerm_dedicated_host_group", "3.0.0", "zones", "zone"),
  renamed("azurerm_function_app", "3.0.0", "storage_connection_string", "storage_account_name", {
    steps: [
      connectionPart("storage_account_name", "AccountName"),
      connectionPart("storage_account_access_key", "AccountKey"),
    ],
    how: "Give the key in `storage_account_access_key`.",
  }),
  renamed("azurerm_kubernetes_cluster_node_pool", "3.0.0", "availability_zones", "zones"),
  renamed("azurerm_kubernetes_cluster_node_pool", "4.0.0", "enable_auto_scaling", "auto_scaling_enabled"),
  renamed(
    "azurerm_kubernetes_cluster_node_pool",
    "4.0.0",
    "enable_host_encryption",
    "host_encryption_enabled",
  ),
  renamed("azurerm_kubernetes_cluster_node_pool", "4.0.0", "enable_node_public_ip", "node_public_ip_enabled"),
  asOne("azurerm_managed_disk", "3.0.0", "zones", "zone"),
];

const network = (): Rename[] => [
  asList("azurerm_lb_rule", "3.0.0", "backend_address_pool_id", "backend_address_pool_ids"),
  renamed(
    "azurerm_network_interface",
    "4.0.0",
    "enable_accelerated_networking",
    "accelerated_networking_enabled",
  ),
  renamed("azurerm_network_interface", "4.0.0", "enable_ip_forwarding", "ip_forwarding_enabled"),
  renamed("azurerm_public_ip", "2.0.0", "public_ip_address_allocation", "allocation_method", {
    steps: [
      copy("public_ip_address_allocation", "allocation_method"),
      spell("allocation_method", "Dynamic", "Static"),
    ],
    how: "It takes `Static` or `Dynamic`, with the capital.",
  }),
  asOpposite(
    "azurerm_route_table",
    "4.0.0",
    "disable_bgp_route_propagation",
    "bgp_route_propagation_enabled",
  ),
  asList("azurerm_subnet", "3.0.0", "address_prefix", "address_prefixes"),
  renamed(
    "azurerm_subnet",
    "4.0.0",
    "enforce_private_link_endpoint_network_policies",
    "private_endpoint_network_policies",
    {
      steps: [subnetPolicies],
      how: "`true` has become `Disabled`, which is the default now.",
    },
  ),
  asOpposite(
    "azurerm_subnet",
    "4.0.0",
    "enforce_private_link_service_network_policies",
    "private_link_service_network_policies_enabled",
  ),
  asList("azurerm_virtual_network", "4.0.0", "subnet.*.address_prefix", "subnet.*.address_prefixes"),
];

const data = (): Rename[] => [
  renamed("azurerm_cosmosdb_account", "4.0.0", "enable_automatic_failover", "automatic_failover_enabled"),
  renamed("azurerm_cosmosdb_account", "4.0.0", "enable_free_tier", "free_tier_enabled", REPLACES),
  renamed(
    "azurerm_cosmosdb_account",
    "4.0.0",
    "enable_multiple_write_locations",
    "multiple_write_locations_enabled",
  ),
  asList("azurerm_cosmosdb_sql_container", "4.0.0", "partition_key_path", "partition_key_paths"),
  skuName("azurerm_postgresql_server"),
  renamed("azurerm_postgresql_server", "3.0.0", "ssl_enforcement", "ssl_enforcement_enabled", {
    steps: [flag("ssl_enforcement_enabled", "ssl_enforcement", "Enabled")],
    how: "It takes `true` or `false`.",
  }),
  renamed("azurerm_postgresql_server", "3.0.0", "storage_profile", "storage_mb", {
    steps: [
      copy(`${PROFILE}.storage_mb`, "storage_mb"),
      copy(`${PROFILE}.backup_retention_days`, "backup_retention_days"),
      flag("auto_grow_enabled", `${PROFILE}.auto_grow`, "Enabled"),
      flag("geo_redundant_backup_enabled", `${PROFILE}.geo_redundant_backup`, "Enabled"),
    ],
    how: "Its other settings are now `backup_retention_days`, `auto_grow_enabled` and `geo_redundant_backup_enabled`.",
  }),
  renamed("azurerm_redis_cache", "4.0.0", "enable_non_ssl_port", "non_ssl_port_enabled"),
  renamed("azurerm_storage_account", "4.0.0", "enable_https_traffic_only", "https_traffic_only_enabled"),
];

const messaging = (): Rename[] => [
  skuName("azurerm_notification_hub_namespace"),
  skuName("azurerm_relay_namespace"),
  renamed("azurerm_servicebus_queue", "4.0.0", "enable_batched_operations", "batched_operations_enabled"),
  renamed(
    "azurerm_servicebus_subscription",
    "4.0.0",
    "enable_batched_operations",
    "batched_operations_enabled",
  ),
  renamed("azurerm_servicebus_topic", "4.0.0", "enable_batched_operations", "batched_operations_enabled"),
  ...["azurerm_servicebus_queue", "azurerm_servicebus_topic"].flatMap((type) => [
    renamed(type, "4.0.0", "enable_express", "express_enabled"),
    renamed(type, "4.0.0", "enable_partitioning", "partitioning_enabled", REPLACES),
  ]),
];

const management = (): Rename[] => [
  renamed("azurerm_api_management", "2.0.0", "sku", "sku_name", {
    steps: [apiManagementSku],
    how: "It takes the name and the capacity, as in `Developer_1`.",
  }),
  skuName("azurerm_automation_account"),
  skuName("azurerm_cognitive_account"),
  skuName("azurerm_key_vault"),
  renamed("azurerm_management_group", "3.0.0", "group_id", "name"),
];

const renames = (): Rename[] => [...compute(), ...network(), ...data(), ...messaging(), ...management()];

const row = rowsOf({
  suffix: "renamed-arguments",
  summary: "copied the values of arguments to their successors",
  harm: "Without a refresh, the object is updated or replaced",
});

export const renamedArguments = (): Rule[] =>
  Array.from(
    groupBy(renames(), ({ type }) => type),
    ([type, own]) =>
      row(type, own[0].since, ...own.flatMap((one) => one.steps.map((step) => since(one.since, step)))),
  );

export const renameAdvice = (): ArgumentAdvice[] =>
  renames().map(({ type, since, path, to, oldDefault, how, replaces }) => ({
    kind: "removed",
    types: [type],
    path,
    since,
    replacement: to.replaceAll(".*", ""),
    oldDefault,
    how,
    replaces,
  }));
