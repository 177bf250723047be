import { within, withoutKeys, type ModuleAddress } from "../../model/address/module.js";
import { isUnresolvable } from "../../model/address/reference.js";
import { formatResource } from "../../model/address/resource.js";
import { parseSource, shortSource } from "../../model/address/source.js";
import type { Change } from "../../model/changes.js";
import type { Resource } from "../../model/state.js";
import type { Spelling } from "../../options/spelling.js";
import { describeGoneType } from "../../providers/gone-types.js";
import { supportOf, type ProviderRelease } from "../../providers/release.js";
import { isBuiltIn } from "../../providers/sources.js";
import { memoize, NONE } from "../../util/collections.js";
import { sortedByKey } from "../../util/order.js";
import type { ReleaseFinder } from "../passes/sources/releases.js";
import type { Edit, PlacedEdit } from "./todo.js";

// The edits to whole blocks of the configuration.

export function editsAfter(change: Change): PlacedEdit[] {
  if (change.kind === "renamed" || change.kind === "retyped") {
    const text = `Change the ${change.kind === "renamed" ? "name" : "type"} in its block, and in each reference to it.`;
    return [
      {
        address: change.from,
        edit: { kind: "rename-block", replacement: change.to, losesObject: true, text },
      },
    ];
  }
  if (change.kind !== "rule" || !(change.todo ?? change.added)) return [];
  const { id, summary, added, todo } = change;
  const { type, address } = added ?? change;
  const edit: Edit = {
    kind: added ? "declare-block" : "follow-rule",
    type,
    losesObject: added !== undefined,
    text: `${added ? "Declare this resource, for" : "Follow"} the rule \`${id}\`, which ${summary}.`,
    ...(todo && { snippet: todo.join("\n") }),
  };
  return [{ address, edit }];
}

export function findGoneTypeEdits(
  resources: readonly Resource[],
  releaseOf: ReleaseFinder,
  spell: Spelling,
): PlacedEdit[] {
  const editOf = memoize((release: ProviderRelease) =>
    memoize((type: string): Edit => {
      const { cause, remedy, successors } = describeGoneType(type, release);
      const text = `${cause}. ${remedy((...use) => `\`${spell(...use)}\``)}`;
      const replacement = successors.length === 1 ? { replacement: successors[0] } : {};
      return { kind: "replace-type", type, ...replacement, losesObject: false, text };
    }),
  );
  return resources.flatMap((resource) => {
    const release = releaseOf(resource.provider);
    if (!release || supportOf(resource, release).kind !== "gone") return NONE;
    return { address: formatResource(resource), edit: editOf(release)(resource.type) };
  });
}

/** A module needs the sources of the providers that its resources use, and of those that it configures. */
export function findRequiredProviders(resources: readonly Resource[]): PlacedEdit[] {
  const sourcesByModule = new Map<string, Map<string, string>>();
  const blockOf = memoize((module: ModuleAddress) => {
    const { text } = withoutKeys(module);
    return sourcesByModule.get(text) ?? sourcesByModule.set(text, new Map()).get(text);
  });
  const neededSource = memoize((address: string) => {
    const source = parseSource(address);
    return source === undefined || isBuiltIn(source) ? undefined : shortSource(source);
  });
  for (const { module, provider } of resources) {
    const source = neededSource(provider.source ?? "");
    if (source === undefined) continue;
    for (const user of [module, provider.module]) blockOf(user)?.set(provider.name, source);
  }
  return Array.from(sourcesByModule, ([address, sources]) => {
    const entries = sortedByKey(sources).flatMap(([name, source]) => [
      `    ${name} = {`,
      `      source = "${source}"`,
      "    }",
    ]);
    const snippet = ["terraform {", "  required_providers {", ...entries, "  }", "}"].join("\n");
    return {
      address,
      edit: {
        kind: "required-providers",
        losesObject: false,
        text: "Name the source of each provider.",
        snippet,
      },
    };
  });
}

/** `depends_on` must be in the form that Terraform writes, so that it holds only identifiers. */
export function findUnresolvedDependencies(resources: readonly Resource[]): PlacedEdit[] {
  return resources.flatMap((resource) => {
    if (!resource.instances.some(({ dependsOn }) => dependsOn.some(isUnresolvable))) return [];
    const entries = new Set(resource.instances.flatMap(({ dependsOn }) => dependsOn));
    return [...entries].filter(isUnresolvable).map((entry) => {
      const text = `The state can't record the dependency on \`${within(withoutKeys(resource.module), entry)}\`. Run \`terraform apply -refresh-only\` before you remove either side from the configuration.`;
      return {
        address: formatResource(resource),
        edit: { kind: "unresolved-dependency", losesObject: false, text },
      } as const;
    });
  });
}
