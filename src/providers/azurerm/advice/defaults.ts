// Defaults that changed. The state is right, and the configuration must now say what the object has.
import { isBlank, type AttributeView } from "../../../model/attributes/view.js";
import { never } from "../../advice.js";
import type { ArgumentAdvice } from "../../tables.js";

type Details = Pick<ArgumentAdvice, "how" | "replaces" | "snippet" | "when">;

function changed(
  type: string,
  since: string,
  path: string,
  oldDefault?: string,
  details?: Details,
): ArgumentAdvice {
  return { kind: "default-changed", types: [type], since, path, oldDefault, ...details };
}

/** For an argument that came later than its type: an object without it has the old default too. */
const isOrWas =
  (path: string, text: string) =>
  (attributes: AttributeView): boolean =>
    ["", text].includes(attributes.text(path).toLowerCase());

const ignoring = (path: string): string[] => ["lifecycle {", `  ignore_changes = [${path}]`, "}"];

/** Azure spreads a standard address over all zones unless told otherwise, and only its newer API says so. */
const isZoneRedundant = (attributes: AttributeView, prefix = ""): boolean =>
  attributes.text("sku").toLowerCase() === "standard" &&
  isBlank(attributes.get(`${prefix}zones`)) &&
  ["", "Zone-Redundant"].includes(attributes.text(`${prefix}availability_zone`));

const ZONES = "In a region with availability zones, it lies in all of them, and a refresh now finds that.";

const AKS = "azurerm_kubernetes_cluster";

const replacing = (): ArgumentAdvice[] => [
  changed("azurerm_availability_set", "2.0.0", "managed", "false", { when: isOrWas("managed", "false") }),
  changed("azurerm_cosmosdb_cassandra_table", "3.22.0", "analytical_storage_ttl", undefined, {
    when: (attributes) => attributes.text("analytical_storage_ttl") === "-2",
    how: "A refresh takes the old default out of the state, so plan with one.",
  }),
  changed("azurerm_iotcentral_application", "4.0.0", "template", undefined, {
    when: (attributes) => !isOrWas("template", "iotc-pnp-preview@1.0.0")(attributes),
  }),
  changed("azurerm_iothub", "4.68.0", "min_tls_version", undefined, {
    when: isOrWas("min_tls_version", ""),
    how: "This hub has none, which the configuration can't say, so ignore it unless a refresh finds `1.2`.",
    snippet: ignoring("min_tls_version"),
  }),
  changed(AKS, "2.0.0", "network_profile.*.load_balancer_sku", "basic", {
    when: isOrWas("network_profile.0.load_balancer_sku", "basic"),
  }),
  changed(AKS, "3.0.0", "role_based_access_control_enabled", "false", {
    when: (attributes) =>
      !attributes.isTrue("role_based_access_control_enabled") &&
      !attributes.isTrue("role_based_access_control.0.enabled") &&
      isBlank(attributes.get("role_based_access_control.0.azure_active_directory")),
  }),
  changed(AKS, "2.0.0", "default_node_pool.*.type", "AvailabilitySet", {
    when: (attributes) =>
      isOrWas(
        attributes.has("default_node_pool.0.type") ? "default_node_pool.0.type" : "agent_pool_profile.0.type",
        "availabilityset",
      )(attributes),
    how: "From 4.0.0 on the provider refuses that value, so ignore the argument until the cluster is on scale sets.",
    snippet: ignoring("default_node_pool[0].type"),
  }),
  changed("azurerm_lb", "4.0.0", "sku", "Basic", { when: isOrWas("sku", "basic") }),
  changed("azurerm_lb", "3.0.0", "frontend_ip_configuration.*.zones", undefined, {
    when: (attributes) =>
      attributes
        .paths("frontend_ip_configuration.*")
        .some(
          (path) => attributes.text(`${path}.subnet_id`) !== "" && isZoneRedundant(attributes, `${path}.`),
        ),
    how: ZONES,
    snippet: ['zones = ["1", "2", "3"]'],
  }),
  changed("azurerm_machine_learning_compute_cluster", "4.0.0", "ssh_public_access_enabled", "true"),
  changed("azurerm_postgresql_server", "3.0.0", "geo_redundant_backup_enabled", undefined, {
    when: (attributes) =>
      attributes.text("storage_profile.0.geo_redundant_backup").toLowerCase() === "enabled",
    snippet: ["geo_redundant_backup_enabled = true"],
  }),
  changed("azurerm_public_ip", "4.0.0", "sku", "Basic", { when: isOrWas("sku", "basic") }),
  ...["azurerm_public_ip", "azurerm_public_ip_prefix"].map((type) =>
    changed(type, "3.0.0", "zones", undefined, {
      when: isZoneRedundant,
      how: ZONES,
      snippet: ['zones = ["1", "2", "3"]'],
    }),
  ),
  changed("azurerm_sentinel_data_connector_threat_intelligence", "3.44.0", "lookback_date", undefined, {
    when: isOrWas("lookback_date", ""),
    how: "Only a refresh can tell it.",
  }),
  changed("azurerm_servicebus_namespace", "3.93.0", "premium_messaging_partitions", undefined, {
    when: (attributes) => attributes.text("sku").toLowerCase() === "premium",
    snippet: ["premium_messaging_partitions = 1"],
  }),
];

const updating = (): ArgumentAdvice[] => [
  changed("azurerm_storage_account", "2.0.0", "account_kind", "Storage", {
    how: "Otherwise the account is upgraded to `StorageV2`, which has other prices and can't be undone.",
  }),
  changed("azurerm_storage_account", "3.0.0", "allow_nested_items_to_be_public", "false", {
    when: (attributes) => attributes.text("allow_blob_public_access") === "false",
    how: "Otherwise its containers can be made public.",
  }),
  changed("azurerm_storage_account", "4.0.0", "https_traffic_only_enabled", "false", {
    when: (attributes) => attributes.text("enable_https_traffic_only") === "false",
    how: "Otherwise clients that use HTTP are shut out.",
  }),
  changed("azurerm_storage_account", "3.0.0", "min_tls_version", "TLS1_0", {
    when: isOrWas("min_tls_version", "tls1_0"),
    how: "Otherwise clients without TLS 1.2 are shut out.",
  }),
  changed("azurerm_subnet", "4.0.0", "private_endpoint_network_policies", "Enabled", {
    when: (attributes) => attributes.text("enforce_private_link_endpoint_network_policies") === "false",
  }),
];

/**
 * The catalogue takes these for changed defaults, as they are no longer computed. Azure never chose a value other than
 * today's default, so a configuration that needs one has it already.
 */
const UNCHANGED = [
  ["azurerm_container_group", "container.*.ports.*.port"],
  ["azurerm_container_group", "container.*.ports.*.protocol"],
  ["azurerm_firewall_policy", "sku"],
  ["azurerm_iothub_endpoint_storage_container", "encoding"],
  [AKS, "private_cluster_enabled"],
  ["azurerm_linux_virtual_machine", "zone"],
  ["azurerm_netapp_volume", "create_from_snapshot_resource_id"],
  ["azurerm_vpn_gateway", "routing_preference"],
  ["azurerm_windows_virtual_machine", "zone"],
] as const;

export const changedDefaults = (): ArgumentAdvice[] => [
  ...replacing().map((advice) => ({ ...advice, replaces: true })),
  ...updating(),
  ...UNCHANGED.map(([type, path]) => changed(type, "2.0.0", path, undefined, { when: never })),
];
