import type { NewValues } from "../../model/attributes/edit.js";
import { isBlank } from "../../model/attributes/view.js";
import { EMPTY_OBJECT } from "../../json/value.js";
import type { StoredObject } from "../rule.js";

/** The defaults that the object lacks, if the provider has reached the release that brought them. */
export function defaultsSince(release: string, object: StoredObject, defaults: NewValues): NewValues {
  return object.providerHas(release) ? object.attributes.missing(defaults) : {};
}

/** From 5.0.0 on, the provider plans against two computed copies of `labels`. */
export function labelCopies(object: StoredObject): NewValues {
  const labels = object.attributes.get("labels");
  const copy = isBlank(labels) ? EMPTY_OBJECT : labels;
  return defaultsSince("5.0.0", object, { effective_labels: copy, terraform_labels: copy });
}

/** From 7.33.0 on, most resources have a `deletion_policy`. Its default is what they always did. */
export function deletionPolicy(object: StoredObject): NewValues {
  return defaultsSince("7.33.0", object, { deletion_policy: "DELETE" });
}

type Location = "project" | "zone" | "region";

/** The project, zone or region of a Compute object: its own attribute, or else that part of its link. */
export function locationOf({ attributes }: StoredObject, kind: Location): string {
  return (
    attributes.text(kind) || (new RegExp(`/${kind}s/([^/]+)/`).exec(attributes.text("self_link"))?.[1] ?? "")
  );
}

/** Early releases didn't store a place that came from the provider's settings, and today a missing one replaces. */
export function storedLocations(object: StoredObject, ...kinds: Location[]): NewValues {
  const missing = kinds.filter(
    (kind) => object.attributes.text(kind) === "" && locationOf(object, kind) !== "",
  );
  return Object.fromEntries(missing.map((kind) => [kind, locationOf(object, kind)]));
}

/** From 3.0.0 on, an id is a path. It is only built where the state has every part of it. */
export function pathAsId({ attributes }: StoredObject, ...parts: string[]): NewValues {
  return parts.includes("") || attributes.text("id").startsWith("projects/") ? {} : { id: parts.join("/") };
}

/** Removes those of the attributes that the object has. */
export function removing({ attributes }: StoredObject, ...names: string[]): NewValues {
  return Object.fromEntries(names.filter((name) => attributes.has(name)).map((name) => [name, null]));
}
