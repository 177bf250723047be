// Has today's provider read and plan one object, as Terraform would without a refresh.
import { TIMED_OUT } from "./plugin/grpc.js";
import type { Instance, Path, Provider } from "./plugin/provider.js";
import { namedLeaves } from "./port.js";
import { fieldAt, type Fields } from "./schema.js";
import { isSame, isZero, leaves, unflatten, type Value, type Values } from "./values.js";

export type Harm = "gone" | "error" | "lost-id" | "emptied" | "replaced";

export interface Trouble {
  readonly harm: Harm;
  /** The provider's message, or the path of an attribute. */
  readonly detail: string;
}

export interface Examination {
  readonly troubles: readonly Trouble[];
  /** Why there is no plan to judge, where that is not the object's fault. */
  readonly inconclusive?: string;
  readonly read?: Values;
  readonly configuration?: Values;
  readonly planned?: Values;
  /** The top-level attributes that the plan changes. */
  readonly updated?: readonly string[];
}

export interface Patient {
  readonly type: string;
  /** As the old provider stored it. */
  readonly old: Instance;
  /** As it is after our upgrade. */
  readonly upgraded: Instance;
  readonly configure: (read: Values) => Values;
}

const NEEDS_CLOUD = new RegExp(
  `dial tcp|proxyconnect|no cloud is reachable|connection refused|not supported in this Environment|${TIMED_OUT}`,
);

export const valuesOf = ({ attributes, attributes_flat: flat = {} }: Instance): Values =>
  attributes ?? unflatten(flat);

export async function examine(
  provider: Provider,
  { type, old, upgraded, configure }: Patient,
): Promise<Examination> {
  const schema = provider.schema.types[type];
  const only = (harm: Harm, detail: string): Examination => ({ troubles: [{ harm, detail }] });
  if (!schema) return only("gone", type);
  if (upgraded.schema_version > schema.version) {
    return only("error", "The schema version is newer than the provider's");
  }

  const {
    errors: [unreadable],
    value: read,
  } = await provider.upgrade(type, upgraded);
  if (unreadable && NEEDS_CLOUD.test(unreadable.message)) {
    return { troubles: [], inconclusive: `The provider's upgrader needs the cloud: ${unreadable.message}` };
  }
  if (unreadable) return only("error", unreadable.message);
  if (!read || ("id" in schema.fields && !read.id)) return only("lost-id", "id");

  const troubles = emptiedPaths(valuesOf(old), read, schema.fields).map((detail): Trouble => ({
    harm: "emptied",
    detail,
  }));
  const configuration = configure(read);
  const {
    errors: [unplannable],
    value: planned,
    replaces,
  } = await provider.plan(type, read, configuration);
  if (unplannable || !planned) {
    const detail = unplannable?.message ?? "The provider planned nothing";
    const found = { read, configuration, troubles };
    if (NEEDS_CLOUD.test(detail)) return { ...found, inconclusive: `The plan needs the cloud: ${detail}` };
    // A configuration that can't be planned for a new object says nothing about the old one.
    const isAtFault = (await provider.plan(type, null, configuration)).errors.length > 0;
    return isAtFault
      ? { ...found, inconclusive: `The provider refuses the configuration: ${detail}` }
      : { ...found, troubles: [...troubles, { harm: "error", detail }] };
  }

  // The old SDK lists the id with every replacement, and Terraform ignores a path whose value stays.
  const forcing = replaces
    .filter((path) => !isSame(valueAt(read, path), valueAt(planned, path)))
    .map(namesOf);
  const causes = new Set(forcing.length > 1 ? forcing.filter((path) => path !== "id") : forcing);
  for (const detail of [...causes].sort()) troubles.push({ harm: "replaced", detail });
  const updated = Object.keys(planned).filter((name) => !isSame(read[name], planned[name]));
  return { troubles, read, configuration, planned, updated };
}

const namesOf = (path: Path): string => path.filter((step) => typeof step === "string").join(".");

const valueAt = (object: Values, path: Path): Value | undefined =>
  path.reduce<Value | undefined>((value, step) => (value as Values | null)?.[step], object);

const isTraceable = (value: Value): boolean => typeof value === "string" && value.length > 4;

/** The attributes that today's schema still has, whose values are nowhere in what the provider read. */
function emptiedPaths(old: Values, read: Values, fields: Fields): string[] {
  const kept = leaves(read, fields).filter(([, value]) => !isZero(value));
  const isKept = (path: string, value: Value): boolean =>
    kept.some(
      ([at, now]) =>
        `${at}.`.startsWith(`${path}.`) ||
        (now === value && (isTraceable(value) || at.endsWith(`_${path.split(".").at(-1)}`))),
    );
  const emptied = namedLeaves(old).filter(
    ([path, value]) => !isZero(value) && fieldAt(fields, path) && !isKept(path, value),
  );
  return [...new Set(emptied.map(([path]) => path))];
}
