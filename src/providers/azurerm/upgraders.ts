// For objects at an old schema version that the provider's own upgraders fail on, or read in part.
import type { Edit, Rule, Verb } from "../rule.js";
import { derive, dropBlank, fill, only, rewrite, stamp, typed } from "../verbs.js";
import { ruleId } from "../per-type.js";
import { ancestorId, rowsOf } from "./shared.js";

const typing = rowsOf({
  suffix: "old-schema",
  summary: "typed its attributes at their own schema version, which the provider upgrades",
  harm: "The provider reads flat attributes by a schema that lacks some, and empties those",
});

const keptWhole = (type: string, since: string, ...schemaVersions: number[]): Rule => ({
  ...typing(type, since, typed),
  schemaVersions,
});

/** They run before the rules that store later arguments, which typing would drop. */
export const oldSchemas = (): Rule[] => [
  keptWhole("azurerm_cosmosdb_sql_container", "3.109.0", 0),
  keptWhole("azurerm_eventhub_authorization_rule", "3.14.0", 0),
  keptWhole("azurerm_eventhub_namespace_authorization_rule", "2.14.0", 0, 1),
  keptWhole("azurerm_kubernetes_cluster", "2.99.0", 0),
  keptWhole("azurerm_kubernetes_cluster_node_pool", "3.0.0", 0),
  keptWhole("azurerm_kusto_script", "4.58.0", 0),
  keptWhole("azurerm_managed_disk", "3.73.0", 0),
  keptWhole("azurerm_monitor_action_group", "3.47.0", 0),
  keptWhole("azurerm_monitor_activity_log_alert", "4.0.0", 0),
  keptWhole("azurerm_monitor_scheduled_query_rules_log", "2.81.0", 0),
  keptWhole("azurerm_notification_hub_namespace", "4.48.0", 0),
  keptWhole("azurerm_redis_cache", "4.0.0", 0),
  keptWhole("azurerm_servicebus_namespace", "3.93.0", 0),
  keptWhole("azurerm_servicebus_subscription", "4.0.0", 0),
  keptWhole("azurerm_snapshot", "3.51.0", 0),
  keptWhole("azurerm_storage_account", "2.86.0", 0, 1, 2),
  keptWhole("azurerm_storage_container", "3.99.0", 0),
  keptWhole("azurerm_storage_share", "2.84.0", 0, 1),
  keptWhole("azurerm_user_assigned_identity", "2.44.0", 0),
];

const upgrader = (type: string, since: string, rest: Omit<Rule, "id" | "types" | "since">): Rule => ({
  id: ruleId(type, "upgrader"),
  types: [type],
  since,
  schemaVersions: [0],
  ...rest,
});

const GROUP_UNKNOWN: Edit = {
  warning: {
    cause:
      "Azure gave its `resource_group_name` in lower case, and the group is not in this state to tell its true spelling",
    remedy:
      "If the configuration spells that name with capitals, add `resource_group_name` to the zone's `ignore_changes`, or the zone is replaced",
  },
};

/** Azure gave the zone's resource group in lower case. The skipped upgrader asks Azure how the group is spelled. */
const spellZoneGroup: Verb = ({ attributes, stateFind }) => {
  const name = attributes.text("resource_group_name");
  const spelled = stateFind("azurerm_resource_group", "name", name)?.text("name");
  if (spelled === undefined) {
    return name === name.toLowerCase() ? GROUP_UNKNOWN : undefined;
  }
  const id = attributes.text("id").replace(/(?<=\/resourcegroups\/)[^/]+/i, () => spelled);
  return { values: { id, resource_group_name: spelled } };
};

/** Old releases gave Azure no name, and Azure made this one. */
const nameFlowLog = derive("name", (object) => {
  const [, group, name] =
    /\/resourcegroups\/([^/]+)\/.*\/([^/]+)$/i.exec(object.attributes.text("network_security_group_id")) ??
    [];
  return group && name ? `Microsoft.Network${group}${name}`.slice(0, 80) : "";
});

const CRASH = "The provider crashes";

export const upgraders = (): Rule[] => [
  upgrader("azurerm_api_management_api_version_set", "2.12.0", {
    steps: [rewrite("id", (id) => id.replace(/\/api-version-sets(?=\/[^/]+$)/, "/apiVersionSets")), stamp(1)],
    summary: "gave it today's id, which the provider's upgrader fails to",
    harm: "The provider refuses the id",
  }),
  // The skipped upgraders mean to turn the bare subscription id into a path, and give it the prefix twice.
  upgrader("azurerm_consumption_budget_subscription", "2.91.0", {
    schemaVersions: [0, 1],
    steps: [
      rewrite("subscription_id", (text, object) => ancestorId(object, "subscriptions") || text),
      stamp(2),
    ],
    summary: "did the work of the provider's upgraders",
    harm: "Without a refresh, the budget is replaced",
  }),
  upgrader("azurerm_container_registry", "3.0.0", {
    schemaVersions: [0, 1],
    steps: [
      // Azure renamed the one kind of registry that it had then, which kept its images in the user's storage account.
      only(
        ({ attributes }) => attributes.blocks("storage_account").length > 0,
        () => ({ values: { sku: "Classic" } }),
      ),
      () => ({ schemaVersion: 2, needsRelease: "0.3.0" }),
    ],
    summary: "did the work of the provider's upgraders",
    harm: CRASH,
  }),
  upgrader("azurerm_dns_zone", "3.27.0", {
    steps: [
      spellZoneGroup,
      dropBlank("number_of_record_sets", "max_number_of_record_sets"),
      () => ({ schemaVersion: 1, needsRelease: "2.50.0" }),
    ],
    summary: "did the work of the provider's first upgrader",
    harm: "The provider refuses the id",
  }),
  upgrader("azurerm_key_vault", "2.57.0", {
    steps: [fill({ access_policy: [] }), fill({ "access_policy.*.certificate_permissions": [] })],
    summary: "stored empty lists of access policies and certificate permissions",
    harm: CRASH,
  }),
  upgrader("azurerm_network_watcher_flow_log", "2.96.0", {
    steps: [nameFlowLog],
    summary: "stored the name that Azure gave it",
    harm: CRASH,
  }),
  // The skipped upgrader means to respell the id, and parses it as that of a Kusto cluster.
  upgrader("azurerm_stream_analytics_cluster", "3.34.0", {
    steps: [stamp(1)],
    summary: "took it past an upgrader that fails on every id",
    harm: "The provider refuses the id",
  }),
  // The skipped upgrader only asks Azure for the id, whose case an old release could get wrong.
  upgrader("azurerm_virtual_machine_scale_set", "1.28.0", {
    steps: [
      rewrite("id", (id) => id.replace(/\/virtualmachinescalesets(?=\/[^/]+$)/i, "/virtualMachineScaleSets")),
      stamp(1),
    ],
    summary: "did the work of the provider's upgrader",
    harm: "The provider asks Azure before it can read the object, even without a refresh",
  }),
];
