import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isolated, pluginOptions, program, scratchFolder, succeed } from "./programs.js";

/** `terraform providers schema -json` for one release of an official provider. */
export function providerSchemas(name: string, version: string): string {
  const terraform = program("terraform", "1.15.5");
  const folder = scratchFolder();
  writeFileSync(join(folder, "main.tf"), `provider "${name}" {}\n`);
  succeed(isolated(terraform, "init", ...pluginOptions({ [name]: version })), folder);
  return succeed(isolated(terraform, "providers", "schema", "-json"), folder);
}

interface ProviderJson {
  readonly resource_schemas?: Record<string, unknown>;
  readonly data_source_schemas?: Record<string, unknown>;
}

/** The schema of each type, by `TYPE` or `data.TYPE`. */
export function typeSchemas(name: string, version: string): Map<string, unknown> {
  const json = JSON.parse(providerSchemas(name, version)) as {
    provider_schemas: Record<string, ProviderJson>;
  };
  const [provider] = Object.values(json.provider_schemas);
  return new Map([
    ...Object.entries(provider?.resource_schemas ?? {}),
    ...Object.entries(provider?.data_source_schemas ?? {}).map(
      ([type, schema]) => [`data.${type}`, schema] as const,
    ),
  ]);
}
