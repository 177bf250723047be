import { CopyOf } from "../../model/attributes/edit.js";
import { isBlank } from "../../model/attributes/view.js";
import type { Rule, Verb } from "../rule.js";
import { copy, fill, only, since } from "../verbs.js";

const OLD_POOL = "agent_pool_profile.0";
const POOL = "default_node_pool.0";
const RBAC = "role_based_access_control";

const POOL_ARGUMENTS = {
  availability_zones: "availability_zones",
  count: "node_count",
  enable_auto_scaling: "enable_auto_scaling",
  max_count: "max_count",
  max_pods: "max_pods",
  min_count: "min_count",
  name: "name",
  os_disk_size_gb: "os_disk_size_gb",
  type: "type",
  vm_size: "vm_size",
  vnet_subnet_id: "vnet_subnet_id",
};

/** The first pool is the one that the cluster was made with. Before pools had a type, it was an availability set. */
const defaultPool: Verb = ({ attributes }) => {
  if (!attributes.has(OLD_POOL) || !isBlank(attributes.get("default_node_pool"))) return undefined;
  const copies = Object.entries(POOL_ARGUMENTS)
    .filter(([from]) => !isBlank(attributes.get(`${OLD_POOL}.${from}`)))
    .map(([from, to]) => [`${POOL}.${to}`, new CopyOf(`${OLD_POOL}.${from}`)] as const);
  return {
    values: { default_node_pool: [new Map([["type", "AvailabilitySet"]])], ...Object.fromEntries(copies) },
  };
};

/** Before the block had `enabled`, having the block turned it on. The provider's upgrader needs the block. */
const accessControl: Verb = (object) => {
  const { attributes } = object;
  if (attributes.has(`${RBAC}_enabled`) && attributes.blocks(RBAC).length > 0) return undefined;
  if (attributes.blocks(RBAC).length > 0) {
    return fill({ [`${RBAC}.0.enabled`]: true, [`${RBAC}.0.azure_active_directory`]: [] })(object);
  }
  const block = new Map<string, boolean | []>([
    ["azure_active_directory", []],
    ["enabled", attributes.isTrue(`${RBAC}_enabled`)],
  ]);
  return { values: { [RBAC]: [block] } };
};

/** Before a cluster had a network profile, it used kubenet. */
const networkProfile: Verb = ({ attributes }) =>
  isBlank(attributes.get("network_profile"))
    ? { values: { network_profile: [new Map([["network_plugin", "kubenet"]])] } }
    : undefined;

export const kubernetesCluster = (): Rule[] => [
  {
    id: "azurerm-kubernetes-cluster-upgrader",
    types: ["azurerm_kubernetes_cluster"],
    since: "2.99.0",
    schemaVersions: [0, 1],
    steps: [accessControl],
    summary: "stored whether it has role-based access control",
    harm: "The provider crashes",
  },
  {
    id: "azurerm-kubernetes-cluster-arguments",
    types: ["azurerm_kubernetes_cluster"],
    since: "2.0.0",
    steps: [
      defaultPool,
      only(({ schemaVersion }) => schemaVersion === 0, networkProfile),
      fill({ "network_profile.*.load_balancer_sku": "Basic" }),
      since("2.7.0", copy("private_link_enabled", "private_cluster_enabled")),
      since("2.7.0", fill({ private_cluster_enabled: false })),
      since("3.0.0", copy(`${RBAC}.0.enabled`, `${RBAC}_enabled`)),
      since("3.0.0", copy(`${POOL}.availability_zones`, `${POOL}.zones`)),
      since("4.0.0", copy(`${POOL}.enable_auto_scaling`, `${POOL}.auto_scaling_enabled`)),
    ],
    summary: "stored its first pool, network and access control as today's arguments have them",
    harm: "Without a refresh, the cluster is replaced",
  },
];
