// Puts objects into a state as the old Terraform would have, and finds them again after the upgrade.
import { upgrade, type Diagnostic, type UpgradeOptions, type UpgradeSuccess } from "../../src/index.js";
import type { Instance } from "./plugin/provider.js";

export interface Entry {
  readonly type: string;
  readonly name: string;
  readonly instance: Instance;
}

const HEADER = { serial: 1, lineage: "00000000-0000-0000-0000-000000000000" };

export const providerNameOf = (type: string): string => type.split("_")[0] ?? "";

/** Format 3 if all attributes are flat, and else format 4 as Terraform 0.12 wrote it. */
export function oldState(entries: readonly Entry[]): string {
  if (entries.some(({ instance }) => instance.attributes)) {
    return format4(entries, "0.12.31", (type) => `provider.${providerNameOf(type)}`);
  }
  const resources = entries.map(
    ({ type, name, instance: { schema_version: version, attributes_flat: flat } }) => [
      `${type}.${name}`,
      {
        type,
        depends_on: [],
        primary: {
          id: flat?.id,
          attributes: flat,
          meta: version > 0 ? { schema_version: String(version) } : {},
        },
        provider: `provider.${providerNameOf(type)}`,
      },
    ],
  );
  const modules = [{ path: ["root"], outputs: {}, resources: Object.fromEntries(resources) }];
  return JSON.stringify({ version: 3, terraform_version: "0.11.14", ...HEADER, modules });
}

export function format4(
  entries: readonly Entry[],
  terraform: string,
  provider: (type: string) => string,
): string {
  const resources = entries.map(({ type, name, instance }) => ({
    mode: "managed",
    type,
    name,
    provider: provider(type),
    instances: [instance],
  }));
  return JSON.stringify({ version: 4, terraform_version: terraform, ...HEADER, outputs: {}, resources });
}

export interface StateObject extends Entry {
  /** The resource's address, without an index. */
  readonly address: string;
  /** Tells the objects of one resource apart. */
  readonly key: string;
}

interface Resource extends Omit<Entry, "instance"> {
  readonly mode: string;
  readonly module?: string;
  readonly instances: (Instance & { index_key?: unknown; deposed?: string })[];
}

export function objectsIn({ state }: UpgradeSuccess): StateObject[] {
  const { resources } = JSON.parse(Buffer.from(state).toString()) as { resources: Resource[] };
  return resources
    .filter(({ mode }) => mode === "managed")
    .flatMap(({ module, type, name, instances }) => {
      const address = [module, type, name].filter(Boolean).join(".");
      return instances.map((instance) => {
        const key = [address, instance.index_key, instance.deposed].join(" ");
        return { type, name, address, key, instance };
      });
    });
}

/** The errors and warnings about a resource, one of its objects, or its whole type. */
export function alertsFor(diagnostics: readonly Diagnostic[], address: string, type: string): Diagnostic[] {
  return diagnostics.filter(
    (one) =>
      one.severity !== "note" &&
      (one.address === type || one.address.replace(/(\[[^\]]*\])?( .*)?$/, "") === address),
  );
}

export function mustUpgrade(state: string | Uint8Array, options: UpgradeOptions): UpgradeSuccess {
  const result = upgrade(state, options);
  if (result.ok) return result;
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  throw new Error(errors.map(({ address, message }) => `${address}: ${message}`).join("\n"));
}
