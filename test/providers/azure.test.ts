// The proofs against the real provider show what each rule is for. These are the edges that no provider need judge.
import { describe, expect, it } from "vitest";
import { atVersion, convert, entry, format4, legacy, MODERN, resource4, sourced } from "../support/states.js";

const GROUP = "/subscriptions/S/resourceGroups/Shop";
const LOWER = "/subscriptions/S/resourcegroups/Shop";

const flatOf = (result, address) => result.resource(address).instances[0].attributes_flat;
const warningsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "warning");

function upgraded(type, attributes, options = {}) {
  const result = convert(legacy({ [`${type}.a`]: entry(attributes) }), { ...MODERN, ...options });
  return flatOf(result, `${type}.a`);
}

describe("ids", () => {
  it.each([
    [LOWER, GROUP],
    [
      `/Subscriptions/S/resourcegroups/resourcegroups/providers/microsoft.network/virtualNetworks/providers/subnets/dnszones`,
      `/subscriptions/S/resourceGroups/resourcegroups/providers/Microsoft.Network/virtualNetworks/providers/subnets/dnszones`,
    ],
    [`${GROUP}/providers/acme.things/things/A`, `${GROUP}/providers/acme.things/things/A`],
    [
      "https://shop.blob.core.windows.net/resourcegroups/a",
      "https://shop.blob.core.windows.net/resourcegroups/a",
    ],
    [
      `${LOWER}/providers/Microsoft.Cache/Redis/A/providers/Microsoft.Authorization/locks/B`,
      `${GROUP}/providers/Microsoft.Cache/redis/A/providers/Microsoft.Authorization/locks/B`,
    ],
    [`${LOWER}/providers/Microsoft.Cache/Redis/A|logs`, `${GROUP}/providers/Microsoft.Cache/redis/A|logs`],
  ])("respells the segments of %s, and no name", (id, expected) => {
    expect(upgraded("azurerm_management_lock", { id }).id).toBe(expected);
  });

  it("leaves to the provider's upgrader what an older provider needs in the old spelling", () => {
    const id = `${GROUP}/providers/Microsoft.Network/dnszones/example.com/A/www`;
    expect(upgraded("azurerm_dns_a_record", { id }).id).toBe(id);
  });

  it.each([
    ["3.88.0", "serverfarms"],
    ["3.89.0", "serverFarms"],
  ])("spells a reference as azurerm %s spells the object", (azurerm, segment) => {
    const old = { app_service_plan_id: `${GROUP}/providers/Microsoft.Web/serverfarms/A` };
    expect(upgraded("azurerm_app_service_slot", old, { providerVersions: { azurerm } })).toMatchObject({
      app_service_plan_id: `${GROUP}/providers/Microsoft.Web/${segment}/A`,
    });
  });

  it("keeps the lower case that the provider itself gives to an availability set", () => {
    const old = {
      availability_set_id: `${GROUP}/providers/Microsoft.Compute/availabilitySets/A`.toLowerCase(),
    };
    expect(upgraded("azurerm_virtual_machine", old)).toMatchObject(old);
  });

  it("finds a parent by its segment, whatever the objects are called", () => {
    const topic = `${GROUP}/providers/Microsoft.ServiceBus/namespaces/topics/topics/subscriptions`;
    const id = `${topic}/subscriptions/subscriptions/rules/subscriptions`;
    expect(upgraded("azurerm_servicebus_subscription_rule", { id })).toMatchObject({
      subscription_id: `${topic}/subscriptions/subscriptions`,
    });
  });
});

it.each([
  ["Premium", "1"],
  ["standard", "0"],
])("gives a %s Service Bus namespace the partitions that it has", (sku, partitions) => {
  const input = legacy({ "azurerm_servicebus_namespace.a": atVersion(1, { sku }) });
  expect(flatOf(convert(input, MODERN), "azurerm_servicebus_namespace.a")).toMatchObject({
    premium_messaging_partitions: partitions,
  });
});

it("names a flow log after the group of its security group, and not of its watcher", () => {
  const old = {
    id: "/subscriptions/S/resourceGroups/NetworkWatcherRG/providers/Microsoft.Network/networkWatchers/W",
    network_security_group_id: `${GROUP}/providers/Microsoft.Network/networkSecurityGroups/web`,
  };
  expect(upgraded("azurerm_network_watcher_flow_log", old).name).toBe("Microsoft.NetworkShopweb");
});

it("repairs what Terraform 0.12 stored as it does flat attributes", () => {
  const attributes = {
    id: `${LOWER}/providers/Microsoft.ContainerInstance/containerGroups/A`,
    container: [{ name: "web", port: 53, protocol: "udp", command: "dig -x" }],
  };
  const input = format4([resource4("azurerm_container_group.a", "provider.azurerm", { attributes })]);
  const ports = [{ port: 53, protocol: "UDP" }];
  expect(convert(input, MODERN).resource("azurerm_container_group.a").instances[0].attributes).toMatchObject({
    id: `${GROUP}/providers/Microsoft.ContainerInstance/containerGroups/A`,
    container: [{ ports, commands: ["dig", "-x"] }],
    exposed_port: ports,
  });
});

it("leaves a state that the user's provider wrote as it is", () => {
  const attributes = {
    id: `${LOWER}/providers/Microsoft.Network/loadBalancers/A`,
    sku: "Basic",
    sku_tier: null,
  };
  const input = format4([resource4("azurerm_lb.a", sourced("azurerm"), { attributes })]);
  const result = convert(input, { ...MODERN, providerVersions: { azurerm: "4.74.0" } });
  expect(result.changes).toEqual([]);
});

it("moves each endpoint of a split type only to its own successor", () => {
  const endpoint = (type) =>
    entry({ id: `${GROUP}/providers/Microsoft.Network/trafficManagerProfiles/P/${type}/A`, type });
  const input = legacy({
    "azurerm_traffic_manager_endpoint.inner": endpoint("azureEndpoints"),
    "azurerm_traffic_manager_endpoint.outer": endpoint("externalEndpoints"),
  });
  const move = (state, kind) =>
    convert(state, {
      ...MODERN,
      retypes: { azurerm_traffic_manager_endpoint: `azurerm_traffic_manager_${kind}_endpoint` },
    });
  const first = move(input, "azure");
  expect(first.having("rule-cannot-repair")).toMatchObject([
    { address: "azurerm_traffic_manager_endpoint.outer" },
  ]);
  const { json } = move(first.state, "external");
  expect(json.resources.map(({ type, name }) => `${type}.${name}`)).toEqual([
    "azurerm_traffic_manager_azure_endpoint.inner",
    "azurerm_traffic_manager_external_endpoint.outer",
  ]);
  expect(json.resources[1].instances[0].attributes_flat.id).toMatch(/\/P\/ExternalEndpoints\/A$/);
});

it.each([
  ["azurerm_availability_set", { managed: "false" }, { managed: "true" }],
  ["azurerm_dns_zone", { resource_group_name: "shop" }, { resource_group_name: "Shop" }],
  ["azurerm_lb", {}, { sku: "Standard" }],
  ["azurerm_public_ip", { sku: "Standard" }, { sku: "Standard", "zones.#": "1", "zones.0": "1" }],
  ["azurerm_managed_disk", { "zones.#": "1", "zones.0": "1" }, { "zones.#": "0" }],
  ["azurerm_servicebus_queue", { enable_partitioning: "true" }, { enable_partitioning: "false" }],
  [
    "azurerm_role_assignment",
    { scope: `${LOWER}/providers/Microsoft.ContainerService/managedClusters/A` },
    { scope: LOWER },
  ],
])("warns of only the %s that its old configuration would replace", (type, risky, safe) => {
  const input = legacy({ [`${type}.risky`]: entry(risky), [`${type}.safe`]: entry(safe) });
  expect(warningsOf(convert(input, MODERN)).map(({ address }) => address)).toEqual([`${type}.risky`]);
});
