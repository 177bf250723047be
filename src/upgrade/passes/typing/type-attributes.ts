import { formatResource } from "../../../model/address/resource.js";
import { expand } from "../../../model/attributes/expand.js";
import { AttributeView, withChanges } from "../../../model/attributes/view.js";
import { diagnose, type Diagnostic, type Outcome } from "../../../diagnostics/diagnostic.js";
import { flatInForce, formatInstance, type Instance, type Resource } from "../../../model/state.js";
import { distinct, mapChanged, withField } from "../../../util/collections.js";
import type { ProviderFacts } from "../../settings/providers.js";
import { chooseTreatment, type Treatment } from "./treatment.js";
import type { ReleaseFinder } from "../sources/releases.js";

/** Types the attributes of framework resources. Those on the old SDK stay flat, so that its migrations run. */
export function typeAttributes(
  resources: readonly Resource[],
  facts: ProviderFacts,
  releaseOf: ReleaseFinder,
): Outcome<readonly Resource[]> {
  const diagnostics: Diagnostic[] = [];

  const value = mapChanged(resources, (resource) => {
    const release = releaseOf(resource.provider);
    if (!release) return resource;
    const dropped: string[] = [];
    let treatment: Treatment | undefined;
    let treatedVersion = -1;
    const instances = mapChanged(resource.instances, (instance) => {
      const stored = Number(instance.schemaVersion);
      if (!treatment || stored !== treatedVersion) {
        treatment = chooseTreatment(resource, stored, release, facts);
      }
      treatedVersion = stored;
      return treat(resource, instance, treatment, dropped, diagnostics);
    });

    const address = (): string => formatResource(resource);
    if (treatment?.kind === "type-gone") {
      diagnostics.push(diagnose("resource-type-gone", address(), resource.type));
    }
    if (treatment?.kind === "malformed-schema") {
      diagnostics.push(diagnose("invalid-schemas", address(), `its entry for ${resource.type} is malformed`));
    }
    if (dropped.length > 0) {
      diagnostics.push(diagnose("attribute-dropped", address(), distinct(dropped).sort()));
    }
    return withField(resource, "instances", instances);
  });
  return { value, diagnostics };
}

function treat(
  resource: Resource,
  instance: Instance,
  treatment: Treatment,
  dropped: string[],
  diagnostics: Diagnostic[],
): Instance {
  if (treatment.kind !== "type" && treatment.kind !== "mismatch") return instance;
  const flat = flatInForce(instance);
  const stored = instance.schemaVersion;
  // Typed attributes need no schema of ours. Whether their version can be read is for the provider to say.
  if (!flat && treatment.kind === "mismatch") return instance;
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
    const misfits: string[] = [];
    const attributes = expand(flat, treatment.attributes, {
      dropped: (name) => dropped.push(name),
      misfit(name, expected) {
        if (misfits.includes(name)) return;
        misfits.push(name);
        const address = formatInstance(resource, instance);
        diagnostics.push(diagnose("attribute-misfit", address, name, expected, resource.mode === "data"));
      },
    });
    typed = { ...instance, typed: attributes, flat: undefined };
  }
  const { schemaVersion, convert } = treatment.bridge;
  if (convert) typed = withChanges(typed, convert(AttributeView.of(typed)));
  return withField(typed, "schemaVersion", schemaVersion);
}
