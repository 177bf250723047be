import { parseModule } from "../../model/address/module.js";
import { knownSource, parseProvider, splitProviderKey } from "../../model/address/provider.js";
import { formatResource } from "../../model/address/resource.js";
import type { InstanceKey } from "../../model/address/traversal.js";
import { finding, type Finding, type Outcome } from "../../diagnostics/finding.js";
import { forEachEntry } from "../../json/entries.js";
import { formatPath, JsonNumber } from "../../json/value.js";
import {
  compareInstances,
  formatInstance,
  type Instance,
  type Resource,
  type RootOutput,
  type State,
} from "../../model/state.js";
import type { InstanceV4, ResourceV4, StateV4 } from "./schema.js";
import { distinct, groupBy, memoize, NONE } from "../../util/collections.js";
import { parseGoDecimal, parseGoUnsigned } from "../../util/go-integer.js";
import { isOlder } from "../../util/version.js";
import { checkFlatAttributes } from "../attribute-check.js";

/** Brings a stored format 4 state into the model, and refuses what Terraform would refuse or silently skip. */
export function loadV4(stored: StateV4): Outcome<State> {
  const findings: Finding[] = [];
  const moduleOf = memoize(parseModule);
  const providerOf = memoize(parseProvider);
  const splitKey = memoize(splitProviderKey);
  const isFrom1x = !isOlder(stored.terraform_version ?? "", "1.0.0");
  const resources: Resource[] = [];

  stored.resources?.forEach(({ mode, type, name, each, unknownFields, ...resource }, position) => {
    const module = moduleOf(resource.module ?? "");
    if (!module) {
      findings.push(
        finding("invalid-field", formatPath(["resources", position, "module"]), "a module address"),
      );
      return;
    }
    const address = { module, mode, type, name };
    const named = providersNamedBy(resource, splitKey);
    const providers = named.flatMap((text) => {
      const provider = providerOf(text);
      if (!provider && text === "") {
        const place = formatPath(["resources", position, "provider"]);
        findings.push(finding("invalid-field", place, "a provider address, unless every instance has one"));
      } else if (!provider) findings.push(finding("invalid-provider", formatResource(address), text));
      return provider ?? [];
    });
    const [provider] = providers;
    if (!provider || providers.length < named.length) return;

    const isAbsolute = isFrom1x && knownSource(provider) !== undefined;
    const instances = (resource.instances ?? []).map((instance) =>
      loadInstance(instance, instance.provider ? splitKey(instance.provider).key : undefined, isAbsolute),
    );
    for (const instance of instances) checkFlatAttributes(instance.flat, address, instance, findings);
    resources.push({
      module,
      mode,
      type,
      name,
      each: each || undefined,
      provider,
      rivalProviders: providers.length > 1 ? providers.slice(1) : NONE,
      instances,
      unknownFields,
    });
  });
  checkDuplicates(resources, findings);

  const outputs = new Map<string, RootOutput>();
  forEachEntry(stored.outputs, ({ value, type, sensitive, unknownFields }, name) => {
    outputs.set(name, { value: value ?? null, type, sensitive: sensitive ?? false, unknownFields });
  });
  const state: State = {
    terraformVersion: stored.terraform_version ?? "",
    serial: BigInt(stored.serial?.text ?? 0),
    lineage: stored.lineage ?? "",
    outputs,
    resources,
    emptyModules: NONE,
    unknownFields: stored.unknownFields,
  };
  return { value: state, findings };
}

/** Where a provider has `for_each`, OpenTofu names it on each object instead. An object's own wins. */
function providersNamedBy(
  { provider, instances }: Pick<ResourceV4, "provider" | "instances">,
  splitKey: typeof splitProviderKey,
): string[] {
  const shared = provider ?? "";
  if (!instances?.some((instance) => instance.provider)) return [shared];
  return distinct(instances.map(({ provider: own }) => (own ? splitKey(own).address : shared)));
}

function loadInstance(
  stored: InstanceV4,
  providerKey: InstanceKey | undefined,
  isAbsolute: boolean,
): Instance {
  const key = stored.index_key;
  const dependsOn = stored.depends_on?.map((dependency) => dependency ?? "");
  return {
    key: key instanceof JsonNumber ? parseGoDecimal(key.text) : (key ?? undefined),
    tainted: stored.status === "tainted",
    deposed: stored.deposed || undefined,
    providerKey,
    schemaVersion: parseGoUnsigned(stored.schema_version?.text ?? "0") ?? 0,
    typed: stored.attributes ?? undefined,
    flat: stored.attributes_flat ?? undefined,
    sensitiveAttributes: stored.sensitive_attributes,
    private: stored.private || undefined,
    dependencies: stored.dependencies?.map((dependency) => dependency ?? "") ?? NONE,
    dependsOn: isAbsolute ? NONE : (dependsOn ?? NONE),
    instanceDependencies: isAbsolute ? dependsOn : undefined,
    unknownFields: stored.unknownFields,
  };
}

function checkDuplicates(resources: readonly Resource[], findings: Finding[]): void {
  for (const listings of groupBy(resources, formatResource).values()) {
    let previous: Instance | undefined;
    for (const instance of listings.flatMap((resource) => resource.instances).sort(compareInstances)) {
      if (previous && compareInstances(previous, instance) === 0) {
        const address = formatInstance(listings[0], instance);
        findings.push(finding("duplicate-instance", address, address, address));
      }
      previous = instance;
    }
  }
}
