import { CopyOf } from "../../../model/attributes/edit.js";
import type { Rule, Verb } from "../../rule.js";
import { copy, derive, drop, dropBlank, fill, move } from "../../verbs.js";
import { ancestor, ancestorId, flag, spell } from "../shared.js";
import { retype } from "./row.js";

const SERVER_ID = `server_id = "<its server's id>"`;
const INSTANCE_ID = `managed_instance_id = "<its instance's id>"`;

const inServer = [ancestor("server_id", "servers"), drop("resource_group_name", "server_name")];
const inInstance = [
  ancestor("managed_instance_id", "managedInstances"),
  drop("managed_instance_name", "resource_group_name", "sql_managed_instance_id"),
];

const poolId = derive("elastic_pool_id", (object) => {
  const [server, pool] = [ancestorId(object, "servers"), object.attributes.text("elastic_pool_name")];
  return server && pool && `${server}/elasticPools/${pool}`;
});

const CREATE_MODES =
  "Copy Default OnlineSecondary PointInTimeRestore Recovery Restore RestoreLongTermRetentionBackup";

const database = (): Verb[] => [
  poolId,
  ...inServer,
  move("requested_service_objective_name", "sku_name"),
  move("source_database_id", "creation_source_database_id"),
  // This is the work of the successor's one upgrader.
  fill({ create_mode: "Default" }),
  spell("create_mode", ...CREATE_MODES.split(" ")),
  dropBlank("max_size_gb"),
  drop(
    ..."creation_date default_secondary_location edition elastic_pool_name encryption extended_auditing_policy".split(
      " ",
    ),
    ..."location max_size_bytes requested_service_objective_id source_database_deletion_date".split(" "),
    "import.*.operation_mode",
    "threat_detection_policy.*.use_server_default",
  ),
];

/** The old type had only pools that are sized in DTUs. */
const poolSize: Verb = ({ attributes }) => {
  const edition = attributes.text("edition");
  return {
    values: {
      sku: [
        new Map([
          ["name", `${edition}Pool`],
          ["tier", edition],
        ]),
      ],
      "sku.0.capacity": new CopyOf("dtu"),
      per_database_settings: [new Map()],
      "per_database_settings.0.max_capacity": new CopyOf("db_dtu_max"),
      "per_database_settings.0.min_capacity": new CopyOf("db_dtu_min"),
    },
  };
};

export const sqlTypes = (): Rule[] => [
  retype("azurerm_sql_database", "azurerm_mssql_database", "2.57.0", {
    steps: database(),
    schemaVersion: 1,
    todo: [SERVER_ID, 'sku_name  = "<its requested_service_objective_name>"'],
  }),
  retype("azurerm_sql_elasticpool", "azurerm_mssql_elasticpool", "1.19.0", {
    steps: [poolSize, drop("creation_date", "db_dtu_max", "db_dtu_min", "dtu", "edition", "pool_size")],
    todo: ["# edition and dtu go into a sku block, db_dtu_min and db_dtu_max into per_database_settings"],
  }),
  retype("azurerm_sql_failover_group", "azurerm_mssql_failover_group", "2.78.0", {
    steps: [
      ...inServer,
      copy("partner_servers", "partner_server"),
      flag(
        "readonly_endpoint_failover_policy_enabled",
        "readonly_endpoint_failover_policy.0.mode",
        "Enabled",
      ),
      drop("location", "partner_servers", "readonly_endpoint_failover_policy", "role"),
    ],
    todo: [SERVER_ID, "# the partner_servers blocks are now called partner_server"],
  }),
  retype("azurerm_sql_firewall_rule", "azurerm_mssql_firewall_rule", "2.52.0", {
    steps: inServer,
    todo: [SERVER_ID],
  }),
  retype("azurerm_sql_managed_database", "azurerm_mssql_managed_database", "2.97.0", {
    steps: [...inInstance, drop("location")],
    todo: [INSTANCE_ID],
  }),
  retype("azurerm_sql_managed_instance", "azurerm_mssql_managed_instance", "2.97.0"),
  retype(
    "azurerm_sql_managed_instance_active_directory_administrator",
    "azurerm_mssql_managed_instance_active_directory_administrator",
    "2.97.0",
    {
      steps: [...inInstance, move("login", "login_username")],
      todo: [INSTANCE_ID, "# login is now login_username"],
    },
  ),
  retype(
    "azurerm_sql_managed_instance_failover_group",
    "azurerm_mssql_managed_instance_failover_group",
    "2.97.0",
    {
      steps: [instanceOfGroup, drop("managed_instance_name", "resource_group_name")],
      todo: [INSTANCE_ID],
    },
  ),
  retype("azurerm_sql_server", "azurerm_mssql_server", "2.8.0", {
    steps: [drop("extended_auditing_policy", "threat_detection_policy")],
    todo: ["# minimum_tls_version now defaults to 1.2, which shuts older clients out"],
  }),
  retype("azurerm_sql_virtual_network_rule", "azurerm_mssql_virtual_network_rule", "2.52.0", {
    steps: inServer,
    todo: [SERVER_ID],
  }),
];

/** The group's own id lies under a location, and not under its instance. */
const instanceOfGroup = derive("managed_instance_id", (object) => {
  const [group, name] = [
    ancestorId(object, "resourceGroups"),
    object.attributes.text("managed_instance_name"),
  ];
  return group && name && `${group}/providers/Microsoft.Sql/managedInstances/${name}`;
});
