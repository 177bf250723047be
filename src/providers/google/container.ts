import type { Rule, StoredObject, Verb } from "../rule.js";
import { copy, derive, toValue } from "../verbs.js";
import { storePlace } from "./shared.js";

const CLUSTER = "google_container_cluster";

/** The id of an old node pool is `LOCATION/CLUSTER/NAME`. */
const locationInId = ({ attributes }: StoredObject): string =>
  /^([^/]+)\/[^/]+\/[^/]+$/.exec(attributes.text("id"))?.[1] ?? "";

/** Before 2.8.0 the block was stored only for a cluster without a certificate. */
const certificateConfig: Verb = ({ attributes }) => {
  const path = "master_auth.0.client_certificate_config";
  if (attributes.blocks("master_auth").length === 0 || attributes.blocks(path).length > 0) return undefined;
  const isIssued = attributes.text("master_auth.0.client_certificate") !== "";
  return { values: { [path]: toValue([{ issue_client_certificate: isIssued }]) } };
};

const privateConfig: Verb = ({ attributes }) => {
  const block = {
    enable_private_nodes: true,
    master_ipv4_cidr_block: attributes.text("master_ipv4_cidr_block"),
  };
  return { values: { private_cluster_config: toValue([block]) } };
};

export const container = (): Rule[] => [
  {
    id: "google-container-location",
    types: [CLUSTER, "google_container_node_pool"],
    since: "2.3.0",
    steps: [
      copy("region", "location"),
      copy("zone", "location"),
      derive("location", locationInId),
      copy("additional_zones", "node_locations"),
      storePlace("project"),
    ],
    summary: "copied its zone or region to location, and additional_zones to node_locations",
    harm: "The cluster or node pool is replaced, and a refresh looks for it in the provider's zone",
  },
  {
    id: "google-container-client-certificate",
    types: [CLUSTER],
    since: "2.8.0",
    steps: [certificateConfig],
    summary: "stored in master_auth whether a client certificate was issued",
    harm: "The cluster is replaced",
  },
  {
    id: "google-container-private-cluster",
    types: [CLUSTER],
    since: "2.0.0",
    when: ({ attributes }) =>
      attributes.isTrue("private_cluster") && attributes.blocks("private_cluster_config").length === 0,
    steps: [privateConfig],
    summary: "copied private_cluster and master_ipv4_cidr_block into private_cluster_config",
    harm: "The cluster is replaced",
  },
];
