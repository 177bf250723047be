import { EMPTY_OBJECT } from "../../json/value.js";
import { isBlank, type AttributeView } from "../../model/attributes/view.js";
import { typesAfter } from "../per-type.js";
import type { StoredObject, Verb } from "../rule.js";
import { derive, fill, since } from "../verbs.js";

/** The types whose names are these, after the provider's prefix. */
export const typesNamed = (names: string): string[] => typesAfter("google_", names);

/** From 5.0.0 on, the provider plans against two computed copies of `labels`. */
export const copyLabels: Verb = ({ attributes, providerHas }) => {
  if (!providerHas("5.0.0")) return undefined;
  const labels = attributes.get("labels");
  const copy = isBlank(labels) ? EMPTY_OBJECT : labels;
  return { values: attributes.missing({ effective_labels: copy, terraform_labels: copy }) };
};

/** From 7.33.0 on, most resources have a `deletion_policy`. Its default is what they always did. */
export const deletionPolicy = (): Verb => since("7.33.0", fill({ deletion_policy: "DELETE" }));

export type Place = "project" | "zone" | "region";

/** The project, zone or region that a link to the object names, or the empty string. */
export function placeInLink(attributes: AttributeView, place: Place): string {
  const links = ["self_link", "id", "instance_group_urls.0"].map((path) => attributes.text(path));
  return new RegExp(`(?:^|[/ ])${place}s/([^/ ]+)/`).exec(links.join(" "))?.[1] ?? "";
}

/** Early releases didn't store a place that came from the provider's settings, and today a missing one replaces. */
export const storePlace = (place: Place): Verb =>
  derive(place, ({ attributes }) => placeInLink(attributes, place));

/** From 3.0.0 on, an id is a path. It is only built where the state has each attribute that the pattern names in braces. */
export function pathAsId(pattern: string): Verb {
  return ({ attributes }: StoredObject) => {
    const parts = pattern
      .split("/")
      .map((part) => (part.startsWith("{") ? attributes.text(part.slice(1, -1)) : part));
    return parts.includes("") || attributes.text("id").startsWith("projects/")
      ? undefined
      : { values: { id: parts.join("/") } };
  };
}
