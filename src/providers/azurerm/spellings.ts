// Old releases took these values in any case, and stored some as they were written, or in lower case.
import type { Rule, Verb } from "../rule.js";
import { lookUp } from "../../util/collections.js";
import { spell } from "./shared.js";

/** By type and path, the values that the provider takes now. */
type Spellings = Record<string, Record<string, string>>;

function respelling(id: string, since: string, table: Spellings): Rule {
  const paths = new Set(Object.values(table).flatMap((values) => Object.keys(values)));
  const steps = Array.from(paths, (path): Verb => (object) => {
    const values = lookUp(table, object.type)?.[path];
    return values === undefined ? undefined : spell(path, ...values.split(" "))(object);
  });
  return {
    id,
    types: Object.keys(table),
    since,
    steps,
    summary: "gave a value the upper and lower case that the provider now demands",
    harm: "Without a refresh, the object is replaced",
  };
}

export const spellings = (): Rule[] => [
  respelling("azurerm-2-value-spelling", "2.0.0", {
    azurerm_application_insights: { application_type: "ios java MobileCenter Node.JS other phone store web" },
    azurerm_storage_blob: { type: "Append Block Page" },
  }),
  respelling("azurerm-3-value-spelling", "3.0.0", {
    azurerm_automation_runbook: {
      runbook_type: "Graph GraphPowerShell GraphPowerShellWorkflow PowerShell PowerShellWorkflow Script",
    },
    azurerm_cdn_profile: {
      sku: "Premium_Verizon Standard_Akamai Standard_ChinaCdn Standard_Microsoft Standard_Verizon",
    },
    azurerm_container_group: {
      ip_address_type: "Private Public",
      os_type: "Linux Windows",
      restart_policy: "Always Never OnFailure",
    },
    azurerm_cosmosdb_account: { kind: "GlobalDocumentDB MongoDB Parse" },
    azurerm_iothub: { "endpoint.*.encoding": "Avro AvroDeflate JSON" },
    azurerm_kubernetes_cluster: { "network_profile.*.load_balancer_sku": "basic standard" },
    azurerm_lb: { sku: "Basic Standard" },
    azurerm_log_analytics_workspace: {
      sku: "CapacityReservation PerGB2018 PerNode Premium Standalone Standard Unlimited",
    },
    azurerm_managed_disk: { create_option: "Copy Empty FromImage Import Restore" },
    azurerm_notification_hub_namespace: { namespace_type: "Messaging NotificationHub" },
    azurerm_public_ip: {
      allocation_method: "Dynamic Static",
      ip_version: "IPv4 IPv6",
      sku: "Basic Standard",
    },
    azurerm_servicebus_namespace: { sku: "Basic Premium Standard" },
    azurerm_storage_account: { account_tier: "Premium Standard" },
    azurerm_virtual_machine_data_disk_attachment: { create_option: "Attach Empty" },
    azurerm_virtual_machine_scale_set: { priority: "Low Regular" },
    azurerm_virtual_network_gateway: { type: "ExpressRoute Vpn", vpn_type: "PolicyBased RouteBased" },
    azurerm_virtual_network_gateway_connection: { type: "ExpressRoute IPsec Vnet2Vnet" },
  }),
];
