// What the sweep can't learn from the providers' error messages. Types are named without the provider.
import type { TypeSamples } from "../../subject.js";
import { isObject, type Values } from "../../values.js";
import { idIn, SUBSCRIPTION } from "./ids.js";

type Samples = Readonly<Record<string, TypeSamples>>;

/** Writes out what the object has, as the checklist says to where a default changed. */
const keeps =
  (...names: string[]) =>
  (configuration: Values, old: Values): void => {
    for (const name of names) configuration[name] ??= old[name] ?? null;
  };

/** The sweep makes up a value for each computed argument. Azure gives these only to those who ask for them. */
const blank = (...never: string[]): TypeSamples => ({ never });

/** Attributes that came after schema version 0. */
const later = (...names: string[]): TypeSamples => ({
  storedFlat(flat, { schemaVersion }) {
    if (schemaVersion > 0) return;
    for (const key of Object.keys(flat)) {
      if (names.includes(key.split(".")[0] ?? "")) Reflect.deleteProperty(flat, key);
    }
  },
});

const LISTENS: TypeSamples = { always: ["listen"] };
const POLICY: TypeSamples = {
  always: ["management_group_id"],
  never: ["management_group_name"],
  values: { management_group_id: "mygroup" },
  port(configuration) {
    configuration.management_group_id = "/providers/Microsoft.Management/managementGroups/mygroup";
  },
};

const COMPUTE: Samples = {
  app_service_plan: blank("app_service_environment_id"),
  availability_set: { port: keeps("managed") },
  container_group: { always: ["container.ports.port"], never: ["container.port", "container.protocol"] },
  container_registry: { never: ["encryption"], always: ["sku"], values: { sku: "Premium" } },
  function_app: {
    values: {
      storage_connection_string:
        "DefaultEndpointsProtocol=https;AccountName=mystorageaccountname;AccountKey=c2FtcGxl",
    },
  },
  kubernetes_cluster: {
    never: ["private_link_enabled", "network_profile.pod_cidr"],
    values: { private_cluster_enabled: false },
    port(configuration, old) {
      const [pool] = [old.default_node_pool, old.agent_pool_profile].flat().filter(isObject);
      const [access] = [old.role_based_access_control].flat().filter(isObject);
      const [network] = [old.network_profile].flat().filter(isObject);
      configuration.role_based_access_control_enabled =
        old.role_based_access_control_enabled ?? [true, "true"].includes(access?.enabled as boolean);
      for (const block of [configuration.default_node_pool].flat().filter(isObject)) {
        block.type = pool?.type ?? null;
      }
      const sku = network?.load_balancer_sku;
      for (const block of [configuration.network_profile].flat().filter(isObject)) {
        block.load_balancer_sku = typeof sku === "string" ? sku.toLowerCase() : null;
      }
    },
  },
  kubernetes_cluster_node_pool: {
    values: { kubernetes_cluster_id: idIn("Microsoft.ContainerService", "managedClusters") },
  },
  linux_virtual_machine: blank("zone"),
  virtual_desktop_application_group: {
    values: { host_pool_id: idIn("Microsoft.DesktopVirtualization", "hostPools") },
  },
  virtual_desktop_workspace_application_group_association: {
    values: {
      application_group_id: idIn("Microsoft.DesktopVirtualization", "applicationGroups"),
      workspace_id: idIn("Microsoft.DesktopVirtualization", "workspaces"),
    },
  },
  virtual_machine: {
    always: ["storage_image_reference.version"],
    values: { availability_set_id: idIn("Microsoft.Compute", "availabilitySets").toLowerCase() },
  },
  windows_virtual_machine: blank("zone"),
};

const NETWORK: Samples = {
  application_gateway: {
    always: ["sku.capacity", "probe.host"],
    never: [
      "autoscale_configuration",
      "probe.pick_host_name_from_backend_http_settings",
      "ssl_policy",
      "ssl_profile",
    ],
  },
  cdn_profile: { values: { sku: "Standard_Microsoft" } },
  firewall_policy: { values: { sku: "Standard" } },
  frontdoor: {
    always: ["routing_rule.redirect_configuration"],
    never: ["routing_rule.forwarding_configuration", "frontend_endpoint.custom_https_configuration"],
    values: {
      "frontend_endpoint.custom_https_provisioning_enabled": false,
      "routing_rule.frontend_endpoints": "myname",
      "backend_pool.health_probe_name": "myname",
      "backend_pool.load_balancing_name": "myname",
    },
  },
  frontdoor_custom_https_configuration: {
    never: ["custom_https_configuration"],
    values: {
      custom_https_provisioning_enabled: false,
      frontend_endpoint_id: idIn("Microsoft.Network", "frontDoors/frontendEndpoints"),
    },
  },
  lb: { ...blank("frontend_ip_configuration.zones"), port: keeps("sku") },
  network_watcher_flow_log: {
    values: { network_security_group_id: idIn("Microsoft.Network", "networkSecurityGroups") },
  },
  // Today's provider plans no new basic address, so trouble with one can't be told from a wrong configuration.
  public_ip: {
    always: ["allocation_method"],
    values: { allocation_method: "Static" },
    port: keeps("sku", "zones"),
  },
  public_ip_prefix: { port: keeps("zones") },
  vpn_gateway: { values: { routing_preference: "Microsoft Network" } },
};

const STORAGE: Samples = {
  netapp_snapshot_policy: {
    always: ["daily_schedule"],
    never: ["hourly_schedule", "monthly_schedule", "weekly_schedule"],
  },
  netapp_volume: blank("create_from_snapshot_resource_id"),
  storage_account: { values: { account_kind: "StorageV2", account_type: "Standard_LRS" } },
  storage_blob: later("access_tier", "metadata"),
  storage_blob_inventory_policy: {
    values: { storage_account_id: idIn("Microsoft.Storage", "storageAccounts") },
  },
  storage_queue: later("metadata"),
  storage_share: {
    stored(object, { schemaVersion }) {
      if (schemaVersion === 0) object.id = "myname";
      if (schemaVersion === 1) object.id = "myname/myresourcegroupname/mystorageaccountname";
    },
  },
};

const DATA: Samples = {
  cosmosdb_sql_container: { always: ["partition_key_path"] },
  data_factory_linked_service_sftp: { values: { authentication_type: "Basic" } },
  hdinsight_interactive_query_cluster: blank("encryption_in_transit_enabled"),
  hdinsight_spark_cluster: blank("encryption_in_transit_enabled"),
  machine_learning_compute_cluster: { port: keeps("ssh_public_access_enabled") },
  mssql_elasticpool: {
    always: ["max_size_gb"],
    never: ["max_size_bytes"],
    values: {
      max_size_gb: 50,
      "sku.capacity": 4,
      "sku.family": "Gen5",
      "sku.name": "GP_Gen5",
      "sku.tier": "GeneralPurpose",
    },
  },
  postgresql_server: {
    values: { geo_redundant_backup_enabled: false, "storage_profile.geo_redundant_backup": "Disabled" },
  },
  redis_cache: { values: { family: "C" } },
  sql_failover_group: {
    values: { "read_write_endpoint_failover_policy.mode": "Manual" },
    never: ["read_write_endpoint_failover_policy.grace_minutes"],
  },
};

const MESSAGING: Samples = {
  eventhub_authorization_rule: LISTENS,
  eventhub_namespace_authorization_rule: LISTENS,
  iotcentral_application: { port: keeps("template") },
  iothub_dps_shared_access_policy: { always: ["enrollment_read"] },
  iothub_shared_access_policy: { always: ["registry_read"] },
  servicebus_namespace: {
    values: { sku: "Premium" },
    port(configuration) {
      configuration.premium_messaging_partitions = 1;
    },
  },
  servicebus_namespace_authorization_rule: LISTENS,
  servicebus_queue_authorization_rule: LISTENS,
  servicebus_topic_authorization_rule: LISTENS,
  signalr_service_network_acl: {
    values: { signalr_service_id: idIn("Microsoft.SignalRService", "signalR") },
  },
  web_pubsub_hub: { values: { web_pubsub_id: idIn("Microsoft.SignalRService", "webPubSub") } },
};

const MANAGEMENT: Samples = {
  api_management_api: blank("version", "version_set_id"),
  consumption_budget_subscription: {
    values: { subscription_id: SUBSCRIPTION },
  },
  key_vault: later("network_acls", "sku_name"),
  policy_definition: POLICY,
  policy_set_definition: POLICY,
  role_definition: { values: { scope: SUBSCRIPTION } },
};

export const SAMPLES: Samples = { ...COMPUTE, ...NETWORK, ...STORAGE, ...DATA, ...MESSAGING, ...MANAGEMENT };
