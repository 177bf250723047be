import type { Rule, Verb } from "../rule.js";
import { dropBlank, renumber } from "../verbs.js";
import { rowsOf } from "./shared.js";

const row = rowsOf({
  suffix: "lists",
  summary: "numbered the elements of sets that have become lists",
  harm: "The provider reads those elements as null",
});

const inEach = (block: string, names: string): Verb =>
  renumber(...names.split(" ").map((name) => `${block}.*.${name}`));

const firewallRules = (type: string, lists: string): Rule =>
  row(type, "3.0.0", renumber("rule"), inEach("rule", `source_addresses source_ip_groups ${lists}`));

const policyRules = (collection: string, lists: string): Verb[] => [
  renumber(collection),
  renumber(`${collection}.*.rule`),
  inEach(`${collection}.*.rule`, `protocols source_addresses source_ip_groups ${lists}`),
];

/** These were text in the first releases. */
const redisNumbers = (): Rule => ({
  id: "azurerm-redis-cache-numbers",
  types: ["azurerm_redis_cache"],
  since: "0.1.2",
  steps: [
    dropBlank(
      ...["maxclients", "maxmemory_delta", "maxmemory_reserved"].map(
        (name) => `redis_configuration.*.${name}`,
      ),
    ),
  ],
  summary: "dropped empty text where the provider now wants a number",
  harm: "The provider can't read the object",
});

export const changedTypes = (): Rule[] => [...lists(), redisNumbers()];

const lists = (): Rule[] => [
  row("azurerm_application_gateway", "1.19.0", renumber("sku", "waf_configuration")),
  row("azurerm_container_registry", "2.64.0", renumber("georeplications")),
  row("azurerm_cosmosdb_account", "1.4.0", renumber("consistency_policy")),
  row("azurerm_cosmosdb_mongo_collection", "2.30.0", inEach("index", "keys")),
  row("azurerm_express_route_circuit", "1.4.0", renumber("sku")),
  firewallRules("azurerm_firewall_application_rule_collection", "fqdn_tags target_fqdns"),
  firewallRules("azurerm_firewall_nat_rule_collection", "destination_addresses destination_ports protocols"),
  firewallRules(
    "azurerm_firewall_network_rule_collection",
    "destination_addresses destination_fqdns destination_ip_groups destination_ports protocols",
  ),
  row("azurerm_firewall_policy", "3.14.0", inEach("dns", "servers")),
  row(
    "azurerm_firewall_policy_rule_collection_group",
    "3.0.0",
    ...policyRules(
      "application_rule_collection",
      "destination_addresses destination_fqdn_tags destination_fqdns destination_urls web_categories",
    ),
    ...policyRules("nat_rule_collection", "destination_ports"),
    ...policyRules(
      "network_rule_collection",
      "destination_addresses destination_fqdns destination_ip_groups destination_ports",
    ),
  ),
  row("azurerm_image", "1.9.0", renumber("os_disk")),
  row("azurerm_kubernetes_cluster", "1.34.0", renumber("service_principal")),
  row(
    "azurerm_lb_backend_address_pool",
    "2.46.0",
    renumber("backend_ip_configurations", "load_balancing_rules"),
  ),
  row("azurerm_netapp_volume", "2.1.0", renumber("export_policy_rule")),
  row(
    "azurerm_network_interface",
    "0.1.6",
    renumber("ip_configuration", "dns_servers", "applied_dns_servers"),
  ),
  row("azurerm_shared_image_version", "3.12.0", renumber("target_region")),
  row("azurerm_traffic_manager_profile", "1.42.0", renumber("dns_config", "monitor_config")),
  row(
    "azurerm_virtual_machine",
    "0.3.0",
    renumber("network_interface_ids", "os_profile_secrets", "plan", "storage_os_disk"),
  ),
  row(
    "azurerm_virtual_machine_scale_set",
    "0.1.6",
    renumber("os_profile", "sku"),
    inEach("os_profile_windows_config", "additional_unattend_config winrm"),
  ),
];
