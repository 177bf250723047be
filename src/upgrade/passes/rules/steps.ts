import type { JsonValue } from "../../../json/value.js";
import { withValues } from "../../../model/attributes/edit.js";
import type { AttributeTypes } from "../../../model/attributes/types.js";
import { AttributeView } from "../../../model/attributes/view.js";
import { flatInForce, type Instance, type Resource } from "../../../model/state.js";
import { supportOf, typesAt, type ProviderRelease } from "../../../providers/release.js";
import type { Edit, Rule, StoredObject } from "../../../providers/rule.js";
import { hasReached } from "../../../util/version.js";

/** What stays the same for all the objects of a resource. */
export interface Surroundings extends Omit<StoredObject, "attributes" | "schemaVersion" | "isDeposed"> {
  readonly typesAt: (schemaVersion: number) => AttributeTypes | undefined;
  readonly expand: (instance: Instance, types: AttributeTypes) => Instance;
}

/** What the steps of one rule make of one object, taken together. */
export interface Repair extends Pick<Edit, "adds" | "givesUp" | "needsRelease" | "summary" | "todo"> {
  /** Whether it met an object that the user's provider can't have written: one at a lower version, or short of a key. */
  readonly provesOlder?: boolean;
  /** Absent if the object is to stay as it is. */
  readonly instance?: Instance;
  readonly warnings: readonly NonNullable<Edit["warning"]>[];
}

export function surroundingsOf(
  resource: Resource,
  release: ProviderRelease,
  rest: Pick<Surroundings, "stateHolds" | "stateFind" | "expand">,
): Surroundings {
  const { type, name } = resource;
  const support = supportOf(resource, release);
  return {
    type,
    name,
    frameworkVersion: support.kind === "framework" ? support.schemaVersion : undefined,
    providerHas: (other) => hasReached(release.version, other),
    typesAt: (schemaVersion) => typesAt(release.source, type, schemaVersion),
    stateHolds: rest.stateHolds,
    stateFind: rest.stateFind,
    expand: rest.expand,
  };
}

/** What a rule would make of each object of a resource, with no effect on anything. */
export function rehearse(
  resource: Resource,
  release: ProviderRelease,
  stateFind: StoredObject["stateFind"] = () => undefined,
): (rule: Rule) => (Repair | undefined)[] {
  const surroundings = surroundingsOf(resource, release, {
    stateHolds: () => true,
    stateFind,
    expand: (instance) => instance,
  });
  const objects = resource.instances.map((instance) => ({
    instance,
    object: viewOf(instance, surroundings),
  }));
  return (rule) => objects.map(({ instance, object }) => runSteps(rule, instance, object, surroundings));
}

export function viewOf(instance: Instance, surroundings: Surroundings): StoredObject {
  const { type, name, frameworkVersion, providerHas, stateHolds, stateFind } = surroundings;
  return {
    type,
    name,
    attributes: AttributeView.of(instance),
    schemaVersion: Number(instance.schemaVersion),
    isDeposed: instance.deposed !== undefined,
    frameworkVersion,
    providerHas,
    stateHolds,
    stateFind,
  };
}

/** Nothing, if the rule is not for this object. `object` is the view of `original`. */
export function runSteps(
  rule: Rule,
  original: Instance,
  object: StoredObject,
  surroundings: Surroundings,
): Repair | undefined {
  if (rule.schemaVersions?.includes(object.schemaVersion) === false || rule.when?.(object) === false) {
    return undefined;
  }
  const warnings: NonNullable<Edit["warning"]>[] = [];
  let instance: Instance | undefined;
  let adds: Edit["adds"];
  let needsRelease: string | undefined;
  let provesOlder = false;
  let { summary, todo } = rule;
  for (const step of rule.steps) {
    const edit = step(object);
    if (!edit) continue;
    if (edit.warning) warnings.push(edit.warning);
    if (edit.givesUp) return { warnings, givesUp: true };
    adds = edit.adds ?? adds;
    summary = edit.summary ?? summary;
    todo = edit.todo ?? todo;
    const edited = applyEdit(instance ?? original, edit, surroundings);
    if (!edited) continue;
    const isStamped = Number(edited.schemaVersion) > object.schemaVersion;
    needsRelease = edit.needsRelease ?? needsRelease ?? (isStamped ? rule.since : undefined);
    provesOlder ||= isStamped || (!object.attributes.isFlat && addsKey(edit, object));
    object = viewOf((instance = edited), surroundings);
  }
  return { instance, adds, needsRelease, provesOlder, summary, todo, warnings };
}

function addsKey({ values = {} }: Edit, { attributes }: StoredObject): boolean {
  return Object.entries(values).some(([path, value]) => value !== null && attributes.lacksKey(path));
}

/** Nothing, if the edit asks for no change. */
function applyEdit(instance: Instance, edit: Edit, { typesAt, expand }: Surroundings): Instance | undefined {
  const { values, schemaVersion, sensitive } = edit;
  let edited = values && Object.keys(values).length > 0 ? withValues(instance, values) : undefined;
  if (schemaVersion !== undefined && schemaVersion !== instance.schemaVersion) {
    edited = { ...(edited ?? instance), schemaVersion };
  }
  const types = edit.isTyped && flatInForce(instance) && typesAt(Number((edited ?? instance).schemaVersion));
  if (types) edited = expand(edited ?? instance, types);
  if (!edited || !sensitive) return edited;
  return { ...edited, sensitiveAttributes: instance.sensitiveAttributes ?? sensitive.map(pathToAttribute) };
}

function pathToAttribute(name: string): JsonValue {
  return [
    new Map([
      ["type", "get_attr"],
      ["value", name],
    ]),
  ];
}
