import { parseSource } from "../../model/address/source.js";
import { diagnose, flag, type Diagnostic, type Outcome } from "../../diagnostics/diagnostic.js";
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

interface ProviderOptions {
  readonly providerSources?: Readonly<Record<string, string>> | undefined;
  readonly providerVersions?: Readonly<Record<string, string>> | undefined;
  readonly lockFile?: string | Uint8Array | undefined;
  readonly schemas?: string | Uint8Array | undefined;
  readonly expand?: readonly string[] | undefined;
}

export function parseProviderFacts(options: ProviderOptions): Outcome<ProviderFacts> {
  const lock = options.lockFile === undefined ? undefined : parseLockFile(options.lockFile);
  const schemas = options.schemas === undefined ? undefined : parseSchemas(options.schemas);
  const diagnostics: Diagnostic[] = [...(lock?.diagnostics ?? []), ...(schemas?.diagnostics ?? [])];

  const sources = new Map<string, string>();
  for (const [name, address] of Object.entries(options.providerSources ?? {})) {
    const source = parseSource(address);
    if (source !== undefined) sources.set(name, source);
    else {
      const option = flag("--provider-source", `${name}=${address}`);
      diagnostics.push(
        diagnose("invalid-option", option, "This is no source address", "Give it as [HOST/]NAMESPACE/TYPE"),
      );
    }
  }

  const versions = new Map(Object.entries(options.providerVersions ?? {}));
  for (const [name, version] of versions) {
    if (isVersion(version)) continue;
    const option = flag("--provider-version", `${name}=${version}`);
    diagnostics.push(
      diagnose("invalid-option", option, "This is no version", "Give one exact version, such as 3.1.0"),
    );
  }

  for (const type of options.expand ?? []) {
    const providers = [...(schemas?.value?.values() ?? [])];
    if (providers.some((types) => types.managed(type) !== "absent" || types.data(type) !== "absent")) {
      continue;
    }
    const remedy = "Add --schemas with a file that describes it";
    diagnostics.push(
      diagnose("invalid-option", flag("--expand", type), "No schema of this type is given", remedy),
    );
  }

  const value = {
    sources,
    versions,
    locked: lock?.value,
    schemas: schemas?.value,
    expand: new Set(options.expand),
  };
  return { value, diagnostics };
}
