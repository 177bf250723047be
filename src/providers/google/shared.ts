import { isBlank, type Changes } from "../../model/attributes/view.js";
import { EMPTY_OBJECT } from "../../json/value.js";
import type { Subject } from "../rule.js";

export const GOOGLE = ["google", "google-beta"];

/** The defaults that the object lacks, if the provider has reached the release that brought them. */
export function defaultsSince(release: string, subject: Subject, defaults: Changes): Changes {
  return subject.providerHas(release) ? subject.attributes.missing(defaults) : {};
}

/** From 5.0.0 on, the provider plans against two computed copies of `labels`. */
export function labelCopies(subject: Subject): Changes {
  const labels = subject.attributes.get("labels");
  const copy = isBlank(labels) ? EMPTY_OBJECT : labels;
  return defaultsSince("5.0.0", subject, { effective_labels: copy, terraform_labels: copy });
}

/** From 7.33.0 on, most resources have a `deletion_policy`. Its default is what they always did. */
export function deletionPolicy(subject: Subject): Changes {
  return defaultsSince("7.33.0", subject, { deletion_policy: "DELETE" });
}

type Location = "project" | "zone" | "region";

/** The project, zone or region of a Compute object: its own attribute, or else that part of its link. */
export function locationOf({ attributes }: Subject, kind: Location): string {
  return (
    attributes.text(kind) || (new RegExp(`/${kind}s/([^/]+)/`).exec(attributes.text("self_link"))?.[1] ?? "")
  );
}

/** Early releases didn't store a place that came from the provider's settings, and today a missing one replaces. */
export function storedLocations(subject: Subject, ...kinds: Location[]): Changes {
  const missing = kinds.filter(
    (kind) => subject.attributes.text(kind) === "" && locationOf(subject, kind) !== "",
  );
  return Object.fromEntries(missing.map((kind) => [kind, locationOf(subject, kind)]));
}

/** From 3.0.0 on, an id is a path. It is only built where the state has every part of it. */
export function pathAsId({ attributes }: Subject, ...parts: string[]): Changes {
  return parts.includes("") || attributes.text("id").startsWith("projects/") ? {} : { id: parts.join("/") };
}

/** Removes those of the attributes that the object has. */
export function removing({ attributes }: Subject, ...names: string[]): Changes {
  return Object.fromEntries(names.filter((name) => attributes.has(name)).map((name) => [name, null]));
}
