import { finding, type Finding, type Outcome } from "../../diagnostics/finding.js";
import type { ProviderConfig } from "../../model/address/provider.js";
import type { Resource, RootOutput, State } from "../../model/state.js";
import type { StateV3 } from "./schema.js";
import { MAX_UINT64 } from "../../util/go-integer.js";
import { createInstanceUpgrader } from "./instances.js";
import { groupModules } from "./modules.js";
import { upgradeOutputs } from "./outputs.js";
import { upgradeResources } from "./resources.js";

export function upgradeV3ToV4(old: StateV3): Outcome<State> {
  const findings: Finding[] = [];
  const serial = BigInt(old.serial?.text ?? 0);
  if (serial < 0 || serial > MAX_UINT64) {
    findings.push(finding("invalid-serial", "$.serial", serial < 0 ? "negative" : "too large for 64 bits"));
  }

  const modules = groupModules(old.modules ?? [], findings);
  const upgradeInstances = createInstanceUpgrader(findings);
  const providers = new Map<string, ProviderConfig>();
  const resources = modules.map((module): Resource[] =>
    upgradeResources(module, upgradeInstances, providers, findings),
  );
  const root = modules.find((module) => module.address.steps.length === 0);

  const state: State = {
    // Format 4 requires a stamp, and this one is older than any real one.
    terraformVersion: old.terraform_version || "0.0.0",
    serial,
    lineage: old.lineage ?? "",
    outputs: root ? upgradeOutputs(root, findings) : new Map<string, RootOutput>(),
    resources: resources.flat(),
    emptyModules: modules
      .filter((_, position) => resources[position]?.length === 0)
      .map(({ address }) => address),
    unknownFields: undefined,
  };
  return { value: state, findings };
}
