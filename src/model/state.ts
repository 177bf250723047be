import type { ModuleAddress } from "./address/module.js";
import type { ProviderConfig } from "./address/provider.js";
import { formatResource, type ResourceAddress } from "./address/resource.js";
import { compareKeys, formatKey, type InstanceKey } from "./address/traversal.js";
import type { FlatAttributes } from "./attributes/flat.js";
import type { TypedAttributes } from "./attributes/typed.js";
import type { JsonObject, JsonValue } from "../json/value.js";
import { isSameList, setOf } from "../util/collections.js";
import type { Integer } from "../util/go-integer.js";
import { compareText } from "../util/order.js";

/** Format 4 in memory. Its names may be invalid until they have been checked. */
export interface State {
  readonly terraformVersion: string;
  readonly serial: bigint;
  readonly lineage: string;
  readonly outputs: ReadonlyMap<string, RootOutput>;
  readonly resources: readonly Resource[];
  /** Legacy modules without resources. Format 4 has no place for them, but Terraform checks their names. */
  readonly emptyModules: readonly ModuleAddress[];
  readonly unknownFields: JsonObject | undefined;
}

export interface RootOutput {
  readonly value: JsonValue;
  readonly type: JsonValue;
  readonly sensitive: boolean;
  readonly unknownFields: JsonObject | undefined;
}

export interface Resource extends ResourceAddress {
  readonly each: string | undefined;
  readonly provider: ProviderConfig;
  /** Further providers that its legacy instances named. The user must choose before it can be written. */
  readonly rivalProviders: readonly ProviderConfig[];
  readonly instances: readonly Instance[];
  readonly unknownFields: JsonObject | undefined;
}

/** One real object: the current one of an instance, or a deposed one. */
export interface Instance {
  readonly key: InstanceKey | undefined;
  readonly tainted: boolean;
  readonly deposed: string | undefined;
  /** Which instance of its resource's provider it belongs to, where OpenTofu's provider block has `for_each`. */
  readonly providerKey?: InstanceKey | undefined;
  readonly schemaVersion: Integer;
  /** Where both kinds are there, Terraform reads these. */
  readonly typed: TypedAttributes | undefined;
  readonly flat: FlatAttributes | undefined;
  readonly sensitiveAttributes: JsonValue | undefined;
  /** In base64. */
  readonly private: string | undefined;
  readonly dependencies: readonly string[];
  /** `depends_on` up to Terraform 0.13, which is relative to the resource's module. */
  readonly dependsOn: readonly string[];
  /** OpenTofu uses the same field again, for the absolute addresses of instances. */
  readonly instanceDependencies?: readonly string[] | undefined;
  readonly unknownFields: JsonObject | undefined;
}

/** The resource itself, if these are its instances already. On a large state, `withField` takes twice as long. */
export function withInstances(resource: Resource, instances: readonly Instance[]): Resource {
  return instances === resource.instances ? resource : { ...resource, instances };
}

export function providersOf(resources: readonly Resource[]): Set<ProviderConfig> {
  return setOf(resources, ({ provider }) => provider);
}

export function formatInstance(
  resource: ResourceAddress,
  { key, deposed }: Pick<Instance, "key" | "deposed">,
): string {
  return formatResource(resource) + formatKey(key) + (deposed === undefined ? "" : ` (deposed ${deposed})`);
}

/** The flat attributes that Terraform would read: none beside typed ones, and none if they are empty. */
export function flatInForce({ typed, flat }: Instance): FlatAttributes | undefined {
  return typed || !flat?.size ? undefined : flat;
}

export function hasProviderKey({ providerKey }: Instance): boolean {
  return providerKey !== undefined;
}

/** The instances of one resource nearly always do. */
export function hasSameDependencies(a: Instance, b: Instance): boolean {
  return isSameList(a.dependsOn, b.dependsOn) && isSameList(a.dependencies, b.dependencies);
}

/** By key, with the current object before its deposed ones. */
export function compareInstances(a: Instance, b: Instance): number {
  return compareKeys(a.key, b.key) || compareText(a.deposed ?? "", b.deposed ?? "");
}
