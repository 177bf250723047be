// Two promises of the upgrade that need no plan to be checked.
import { upgrade, type Todo } from "../../src/index.js";
import { hasArgument, namedLeaves } from "./port.js";
import { fieldAt, type Fields } from "./schema.js";
import { format4, type Entry } from "./states.js";
import type { Subject } from "./subject.js";
import { sourceOf } from "./subjects.js";
import { isZero, type Value, type Values } from "./values.js";

export interface Lapse {
  /** An argument that must go is not on the checklist, or a state that needs nothing was changed. */
  readonly kind: "unlisted" | "altered";
  readonly detail: string;
}

const parentOf = (path: string): string => path.replace(/\.?[^.]*$/, "");

/** A state can't tell an argument that is set to its default from one that is left out. */
export function unlistedArguments(
  configuration: Values,
  oldDefaults: ReadonlyMap<string, Value>,
  today: Fields,
  todo: readonly Todo[],
): Lapse[] {
  const isListed = (path: string): boolean =>
    todo.some(({ kind, argument, text, snippet }) =>
      kind === "follow-rule"
        ? `${text} ${snippet}`.includes(firstGone(path).split(".").at(-1) ?? "")
        : argument !== undefined && `${path}.`.startsWith(`${argument}.`),
    );
  const firstGone = (path: string): string => {
    const parent = parentOf(path);
    return parent === "" || hasArgument(today, parent) ? path : firstGone(parent);
  };
  const gone = namedLeaves(configuration)
    .filter(([path, value]) => !isZero(value) && oldDefaults.get(path) !== value && !hasArgument(today, path))
    // A block that became a plain value keeps its name, and the provider's own error says what it wants.
    .filter(([path]) => fieldAt(today, parentOf(firstGone(path)))?.fields ?? !firstGone(path).includes("."))
    .filter(([path]) => !isListed(path));
  return [...new Set(gone.map(([path]) => firstGone(path)))].map((detail) => ({ kind: "unlisted", detail }));
}

/** By address, what the upgrade does to a state that this release wrote, when it is told of that release. */
export function alterations(
  subject: Subject,
  version: string,
  entries: readonly Entry[],
): Map<string, Lapse> {
  const input = format4(entries, "1.15.5", () => `provider["registry.terraform.io/${sourceOf(subject)}"]`);
  const result = upgrade(input, { target: "1.x", providerVersions: { [subject.name]: version } });
  const found = result.ok
    ? result.changes.map((change) => [
        "address" in change ? change.address : "",
        "id" in change ? change.id : change.kind,
      ])
    : result.diagnostics
        .filter(({ severity }) => severity === "error")
        .map(({ address, code }) => [address, code]);
  const isSame = result.ok && Buffer.from(input).equals(result.state);
  if (!isSame && (found.length === 0 || found.some(([address]) => address === ""))) {
    throw new Error(`A state of ${subject.name} ${version} is changed as a whole: ${found.join(" ")}`);
  }
  return new Map(
    found.map(([address = "", cause]) => [address, { kind: "altered", detail: `${cause} under ${version}` }]),
  );
}
