import { parseSourceAsGiven } from "../../model/address/source.js";
import { finding, type Finding, type Outcome } from "../../diagnostics/finding.js";
import type { UpgradeOptions } from "../../options/declarations.js";
import { mention, type Phrase } from "../../options/spelling.js";
import { isVersion } from "../../util/version.js";
import { parseLockFile, type LockedProviders } from "../../providers/lock-file.js";
import { parseSchemas, type Schemas } from "../../providers/schemas-file.js";

/** What the user has said about their providers. */
export interface ProviderFacts {
  readonly sources: ReadonlyMap<string, string>;
  readonly versions: ReadonlyMap<string, string>;
  readonly locked: LockedProviders | undefined;
  readonly schemas: Schemas | undefined;
  readonly expand: ReadonlySet<string>;
}

export function parseProviderFacts(options: UpgradeOptions): Outcome<ProviderFacts> {
  const lock = options.lockFile === undefined ? undefined : parseLockFile(options.lockFile);
  const schemas = options.schemas === undefined ? undefined : parseSchemas(options.schemas);
  const findings: Finding[] = [...(lock?.findings ?? []), ...(schemas?.findings ?? [])];

  const sources = new Map<string, string>();
  for (const [name, address] of Object.entries(options.providerSources ?? {})) {
    const source = parseSourceAsGiven(address);
    if (source !== undefined) sources.set(name, source);
    else {
      const option = mention("providerSources", name, address);
      findings.push(
        finding("invalid-option", option, "This is no source address", "Give it as [HOST/]NAMESPACE/TYPE"),
      );
    }
  }

  const versions = new Map(Object.entries(options.providerVersions ?? {}));
  for (const [name, version] of versions) {
    if (isVersion(version)) continue;
    const option = mention("providerVersions", name, version);
    findings.push(
      finding("invalid-option", option, "This is no version", "Give one exact version, such as 3.1.0"),
    );
  }

  const providers = [...(schemas?.value?.values() ?? [])];
  for (const type of options.expand ?? []) {
    if (providers.some((types) => types.managed(type) !== "absent" || types.data(type) !== "absent")) {
      continue;
    }
    const remedy: Phrase = (spell) => `Add ${spell("schemas")} with a file that describes it`;
    findings.push(
      finding("invalid-option", mention("expand", type), "No schema of this type is given", remedy),
    );
  }

  const value = {
    sources,
    versions,
    locked: lock?.value,
    schemas: schemas?.value,
    expand: new Set(options.expand),
  };
  return { value, findings };
}
