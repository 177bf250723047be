export const PROGRAMS = {
  "0.11": ["terraform", "0.11.14"],
  "0.12": ["terraform", "0.12.31"],
  "0.13": ["terraform", "0.13.7"],
  "1.15": ["terraform", "1.15.5"],
  tofu: ["opentofu", "1.11.5"],
};
export const TODAY = ["1.15", "tofu"];

export const OLD_PROVIDERS = { null: "2.1.2", random: "2.3.0", local: "1.4.0", tls: "2.2.0" };
export const OLDEST_PROVIDERS = { null: "1.0.0", random: "1.1.0", local: "1.1.0", tls: "1.0.1" };
export const SMALL_PROVIDERS = { null: "3.3.0", random: "3.9.0", local: "2.9.0", tls: "4.3.0" };
export const CLOUD_PROVIDERS = { aws: "6.46.0", azurerm: "4.74.0", google: "7.33.0" };
export const OTHER_PROVIDERS = { archive: "2.8.0", external: "2.4.0", github: "5.45.0" };

export const TOOLS = {
  oldestVerifier: ["terraform", "1.5.7"],
  consul: ["consul", "1.7.3"],
  actionlint: ["actionlint", "1.7.12"],
};
