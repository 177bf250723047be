import type { ProviderConfig } from "../../../model/address/provider.js";
import { officialSource, type ProviderRelease } from "../../../model/address/source.js";
import { AttributeView, withChanges } from "../../../model/attributes/view.js";
import { diagnose, flag, type Diagnostic, type Outcome } from "../../../diagnostics/diagnostic.js";
import type { JsonValue } from "../../../json/value.js";
import { formatInstance, type Instance, type Resource } from "../../../model/state.js";
import { groupBy, mapChanged, withField } from "../../../util/collections.js";
import { hasReached } from "../../../util/version.js";
import { Additions } from "./additions.js";
import type { Repair, Rule } from "../../../providers/rule.js";

export interface RuleContext {
  readonly rules: readonly Rule[];
  /** Resources that no rule may touch, but whose addresses and objects count. */
  readonly modern: readonly Resource[];
  readonly releaseOf: (provider: ProviderConfig) => ProviderRelease | undefined;
}

export function applyRules(
  resources: readonly Resource[],
  context: RuleContext,
): Outcome<readonly Resource[]> {
  const diagnostics: Diagnostic[] = [];
  const byType = groupBy(
    context.rules.flatMap((rule) =>
      rule.types.map((type) => ({ type, rule, sources: rule.providers.map(officialSource) })),
    ),
    ({ type }) => type,
  );
  const additions = new Additions(resources, context.modern);

  function applyRule(
    rule: Rule,
    resource: Resource,
    instance: Instance,
    { version }: ProviderRelease,
  ): Instance {
    const schemaVersion = Number(instance.schemaVersion);
    if (!rule.schemaVersions.includes(schemaVersion)) return instance;
    const repair = rule.repair({
      type: resource.type,
      name: resource.name,
      attributes: AttributeView.of(instance),
      schemaVersion,
      isDeposed: instance.deposed !== undefined,
      providerHas: (release) => hasReached(version, release),
      stateHolds: (type, id) => additions.holds(type, id),
    });
    if (!repair) return instance;

    const address = formatInstance(resource, instance);
    if (repair.adds && !additions.add(resource, instance, repair.adds)) {
      const wanted = formatInstance({ ...resource, type: repair.adds.type }, instance);
      diagnostics.push(
        diagnose("rule-address-taken", address, rule.id, wanted, flag("--skip-rule", rule.id)),
      );
      return instance;
    }
    const { summary, configuration, limit } = repair;
    const changesAnything = Object.keys(repair.changes).length > 0;
    if (changesAnything && configuration) {
      diagnostics.push(diagnose("rule-needs-configuration", address, rule.id, summary, configuration));
    } else if (changesAnything) diagnostics.push(diagnose("rule-applied", address, rule.id, summary));
    if (limit) diagnostics.push(diagnose("rule-cannot-repair", address, rule.id, limit.cause, limit.remedy));
    return changesAnything ? repaired(instance, repair) : instance;
  }

  const value = mapChanged(resources, (resource) => {
    const candidates = resource.mode === "managed" ? byType.get(resource.type) : undefined;
    const release = candidates && context.releaseOf(resource.provider);
    if (!release) return resource;
    let { instances } = resource;
    for (const { rule, sources } of candidates) {
      if (!sources.includes(release.source) || !hasReached(release.version, rule.since)) continue;
      instances = mapChanged(instances, (instance) => applyRule(rule, resource, instance, release));
    }
    return withField(resource, "instances", instances);
  });
  return { value: additions.mergeInto(value), diagnostics };
}

function repaired(instance: Instance, { changes, schemaVersion, sensitive }: Repair): Instance {
  const paths = sensitive?.map((name): JsonValue => [
    new Map([
      ["type", "get_attr"],
      ["value", name],
    ]),
  ]);
  return {
    ...withChanges(instance, changes),
    schemaVersion: schemaVersion ?? instance.schemaVersion,
    sensitiveAttributes: instance.sensitiveAttributes ?? paths,
  };
}
