import { formatResource } from "../address/resource.js";
import { expand } from "../attributes/expand.js";
import { AttributeView, withChanges } from "../attributes/view.js";
import { diagnose, type Diagnostic, type Outcome } from "../diagnostics/diagnostic.js";
import { formatInstance, type Instance, type Resource } from "../state/model.js";
import { mapChanged, withField } from "../util/collections.js";
import type { ProviderFacts } from "./options.js";
import { chooseTreatment, type Treatment } from "./treatment.js";
import { createReleaseFinder } from "./versions.js";

/** Types the attributes of framework resources. Those on the old SDK stay flat, so that its migrations run. */
export function typeAttributes(
  resources: readonly Resource[],
  facts: ProviderFacts,
): Outcome<readonly Resource[]> {
  const diagnostics: Diagnostic[] = [];
  const releaseOf = createReleaseFinder(facts);

  const value = mapChanged(resources, (resource) => {
    const release = releaseOf(resource.provider);
    if (!release) return resource;
    const dropped = new Set<string>();
    let treatment: Treatment | undefined;
    let treatedVersion = -1;
    const instances = mapChanged(resource.instances, (instance) => {
      const stored = Number(instance.schemaVersion);
      if (!treatment || stored !== treatedVersion)
        treatment = chooseTreatment(resource, stored, release, facts);
      treatedVersion = stored;
      return treat(resource, instance, treatment, dropped, diagnostics);
    });

    const address = (): string => formatResource(resource);
    if (treatment?.kind === "type-gone")
      diagnostics.push(diagnose("resource-type-gone", address(), resource.type));
    if (treatment?.kind === "malformed-schema") {
      diagnostics.push(diagnose("invalid-schemas", address(), `its entry for ${resource.type} is malformed`));
    }
    if (dropped.size > 0) diagnostics.push(diagnose("attribute-dropped", address(), [...dropped].sort()));
    return withField(resource, "instances", instances);
  });
  return { value, diagnostics };
}

function treat(
  resource: Resource,
  instance: Instance,
  treatment: Treatment,
  dropped: Set<string>,
  diagnostics: Diagnostic[],
): Instance {
  if (treatment.kind !== "type" && treatment.kind !== "mismatch") return instance;
  const flat = instance.typed || !instance.flat?.size ? undefined : instance.flat;
  const stored = instance.schemaVersion;
  // Typed attributes at a newer version come from a provider that is newer than the catalogue.
  if (!flat && stored > treatment.current) return instance;
  if (treatment.kind === "mismatch" || (flat && !treatment.attributes)) {
    const address = formatInstance(resource, instance);
    diagnostics.push(
      diagnose(
        "schema-version-mismatch",
        address,
        String(stored),
        treatment.current,
        stored > treatment.current,
      ),
    );
    return instance;
  }

  let typed = instance;
  if (flat && treatment.attributes) {
    const expansion = expand(flat, treatment.attributes);
    for (const name of expansion.dropped) dropped.add(name);
    for (const [name, expected] of new Map(
      expansion.misfits.map((misfit) => [misfit.name, misfit.expected]),
    )) {
      diagnostics.push(
        diagnose(
          "attribute-misfit",
          formatInstance(resource, instance),
          name,
          expected,
          resource.mode === "data",
        ),
      );
    }
    typed = { ...instance, typed: expansion.attributes, flat: undefined };
  }
  const { schemaVersion, convert } = treatment.bridge;
  if (convert) typed = withChanges(typed, convert(AttributeView.of(typed)));
  return withField(typed, "schemaVersion", schemaVersion);
}
