import { formatResource } from "../../model/address/resource.js";
import { AttributeView, isBlank } from "../../model/attributes/view.js";
import type { Resource } from "../../model/state.js";
import { catalogueOf, type ArgumentChange } from "../../providers/catalogue/catalogue.js";
import { adviceFor } from "../../providers/knowledge.js";
import type { ProviderRelease } from "../../providers/release.js";
import type { ArgumentAdvice } from "../../providers/tables.js";
import { memoize, NONE } from "../../util/collections.js";
import { hasReached } from "../../util/version.js";
import type { ReleaseFinder } from "../passes/sources/releases.js";
import type { Edit, PlacedEdit, TodoKind } from "./todo.js";

type Advice = Omit<ArgumentAdvice, "types"> & Pick<ArgumentChange, "isComputed" | "newDefault">;

const KINDS: Readonly<Record<Advice["kind"], TodoKind>> = {
  removed: "remove-argument",
  required: "add-argument",
  "default-changed": "keep-old-default",
  "empty-to-null": "empty-to-null",
  "meaning-changed": "changed-meaning",
};

/** The edits to arguments that the objects of these resources call for, among those that `isWanted` accepts. */
export function findArgumentEdits(
  resources: readonly Resource[],
  releaseOf: ReleaseFinder,
  isWanted: (advice: Advice) => boolean,
): PlacedEdit[] {
  const candidatesOf = memoize((release: ProviderRelease) =>
    memoize((type: string) =>
      adviceOn(type, release)
        .filter(isWanted)
        .map((advice) => ({ advice, edit: toEdit(type, advice) })),
    ),
  );
  const placed: PlacedEdit[] = [];
  for (const resource of resources) {
    const release = resource.mode === "managed" ? releaseOf(resource.provider) : undefined;
    const candidates = release ? candidatesOf(release)(resource.type) : NONE;
    if (candidates.length === 0) continue;
    // A deposed object is only destroyed, so the configuration owes it nothing.
    const objects = resource.instances
      .filter(({ deposed }) => deposed === undefined)
      .map((one) => AttributeView.of(one));
    for (const { advice, edit } of candidates) {
      if (objects.some((attributes) => applies(advice, attributes))) {
        placed.push({ edit, address: formatResource(resource) });
      }
    }
  }
  return placed;
}

/** A provider's own tables know more than the catalogue, so they speak for an argument and all that lies inside it. */
function adviceOn(type: string, { source, version }: ProviderRelease): Advice[] {
  const written = adviceFor(source, type);
  const generated = (catalogueOf(source)?.argumentChanges(type) ?? NONE).filter(
    ({ kind, path }) =>
      !written.some(
        (one) =>
          one.kind === kind && (one.path === path || (kind === "removed" && path.startsWith(`${one.path}.`))),
      ),
  );
  // Written advice doesn't say how the old provider treated an argument, so a required one is always named.
  const always = written.map((one) => (one.kind === "required" ? { ...one, isComputed: true } : one));
  return [...always, ...generated].filter(({ since }) => hasReached(version, since));
}

function applies(advice: Advice, attributes: AttributeView): boolean {
  const { kind, path, oldDefault, newDefault, isComputed, when } = advice;
  if (when) return when(attributes);
  return attributes.paths(path).some((one) => {
    const value = attributes.get(one);
    const text = attributes.text(one);
    const has = (fallback: string | undefined): boolean =>
      fallback === undefined ? isBlank(value) || text === "false" || text === "0" : text === fallback;
    switch (kind) {
      case "removed":
        return !isBlank(value) && !has(oldDefault);
      case "required":
        // Any other value came from the configuration, unless the old provider could compute one.
        return isComputed === true || isBlank(value) || has(oldDefault);
      case "default-changed":
        return isComputed ? !isBlank(value) && !has(newDefault) : value !== null && has(oldDefault);
      case "empty-to-null":
        return isBlank(value);
      case "meaning-changed":
        return true;
    }
  });
}

/** Whether an object can hold the argument only because an older provider wrote it. */
export function tellsAge({ kind, when, isComputed }: Advice): boolean {
  return kind === "removed" && !when && !isComputed;
}

function toEdit(type: string, advice: Advice): Edit {
  const { kind, path, replacement, replaces = false, how, snippet } = advice;
  const argument = path.replaceAll(".*", "");
  return {
    kind: KINDS[kind],
    type,
    argument,
    ...(replacement !== undefined && { replacement }),
    losesObject: replaces,
    text: describe(`\`${argument}\``, advice) + (how ? ` ${how}` : ""),
    ...(snippet && { snippet: snippet.join("\n") }),
  };
}

function describe(name: string, { kind, since, replacement, oldDefault }: Advice): string {
  switch (kind) {
    case "removed":
      return replacement === undefined
        ? `Remove ${name} where it is set: the provider has not accepted it since ${since}.`
        : `Replace ${name} with \`${replacement}\`: the provider has not accepted it since ${since}.`;
    case "required":
      return `Set ${name}: the provider has required it since ${since}.`;
    case "default-changed": {
      const old =
        oldDefault === undefined ? "to what the object has" : `to the old default, \`${oldDefault || '""'}\``;
      return `Set ${name} ${old}, unless it is set already: its default changed in ${since}.`;
    }
    case "empty-to-null":
      return `Where ${name} is given an empty value to mean "not set", give it \`null\`: the provider has told the two apart since ${since}.`;
    case "meaning-changed":
      return `Check each reference to ${name}, in outputs too: its meaning changed in ${since}.${replacement === undefined ? "" : ` \`${replacement}\` gives what it used to.`}`;
  }
}
