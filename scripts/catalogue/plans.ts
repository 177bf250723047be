import type { Removal } from "../../src/providers/catalogue/catalogue.js";

/** Which programs to read for one provider, and the dates that they can't tell. */
export interface Plan {
  /** Oldest first: those of the sweep, both sides of each major release as near as conda-forge has them, the latest. */
  readonly releases: readonly string[];
  /** From the provider's tags: the last release of each major version, where that is not among `releases`. */
  readonly lastOfMajor?: readonly string[];
  /** From its source: the types that went in a minor release, or that no program here has. */
  readonly removals?: Readonly<Record<string, Removal>>;
  /** From its source or its programs: the release that moved the whole provider, or each of these types, to the plugin framework. */
  readonly framework?: string | Readonly<Record<string, string>>;
}

const MOBILE_NETWORK = [
  "",
  "_attached_data_network",
  "_data_network",
  "_packet_core_control_plane",
  "_packet_core_data_plane",
  "_service",
  "_sim",
  "_sim_group",
  "_sim_policy",
  "_site",
  "_slice",
].map((suffix) => `azurerm_mobile_network${suffix}`);

export const PLANS: Readonly<Record<string, Plan>> = {
  archive: { releases: ["1.3.0", "2.2.0", "2.3.0", "2.8.0"], framework: "2.3.0" },
  aws: {
    releases: [
      "1.60.0",
      "2.70.0",
      "3.0.0",
      "3.74.1",
      "4.0.0",
      "4.67.0",
      "5.16.0",
      "5.100.0",
      "6.0.0",
      "6.46.0",
    ],
    framework: {
      aws_api_gateway_account: "5.76.0",
      aws_appconfig_environment: "5.5.0",
      aws_batch_job_queue: "5.14.0",
      aws_cognito_user_pool_client: "4.60.0",
      aws_s3_bucket_lifecycle_configuration: "5.86.0",
    },
  },
  azuread: { releases: ["0.11.0", "1.5.0", "2.3.0", "2.53.1", "3.0.0", "3.8.0"], lastOfMajor: ["1.6.0"] },
  azurerm: {
    releases: ["1.35.0", "1.44.0", "2.1.0", "2.99.0", "3.0.1", "3.62.1", "4.59.0", "4.74.0"],
    lastOfMajor: ["3.117.1"],
    removals: {
      azurerm_graph_account: { lastIn: "3.117.1", removedIn: "4.0.0" },
      azurerm_spatial_anchors_account: { lastIn: "4.51.0", removedIn: "4.52.0" },
      ...Object.fromEntries(MOBILE_NETWORK.map((type) => [type, { lastIn: "4.56.0", removedIn: "4.57.0" }])),
    },
  },
  cloudinit: { releases: ["2.3.2", "2.4.0"], framework: "2.3.0" },
  dns: { releases: ["3.2.1", "3.5.0"], framework: "3.3.0" },
  docker: { releases: ["2.5.0", "2.23.1", "3.0.2", "3.9.0", "4.0.0", "4.2.0"], lastOfMajor: ["2.25.0"] },
  external: { releases: ["2.4.0"], framework: "2.3.0" },
  google: {
    releases: "1.20.0 2.18.1 3.0.0 3.90.0 4.0.0 4.84.0 5.0.0 5.42.0 6.0.1 6.49.2 7.0.0 7.33.0".split(" "),
    lastOfMajor: ["2.20.3", "3.90.1", "4.85.0", "5.45.2", "6.50.0"],
  },
  helm: { releases: ["1.2.0", "1.3.2", "2.0.1", "2.17.0", "3.0.0", "3.1.2"] },
  http: { releases: ["3.2.0", "3.6.0"], framework: "3.0.0" },
  kubernetes: {
    releases: ["1.11.4", "1.13.3", "2.0.1", "2.38.0", "3.0.0", "3.1.0"],
  },
  local: { releases: ["1.4.0", "2.2.3", "2.3.0", "2.9.0"], framework: "2.3.0" },
  null: { releases: ["3.1.0", "3.2.0", "3.3.0"], framework: "3.2.0" },
  random: { releases: ["2.3.0", "3.0.0", "3.1.0", "3.4.1", "3.4.3", "3.9.0"], framework: "3.4.0" },
  time: { releases: ["0.7.2", "0.9.1", "0.14.0"], framework: "0.9.0" },
  tls: { releases: ["2.2.0", "3.1.0", "4.0.4", "4.3.0"], framework: "4.0.0" },
};
