import type { ArgumentChange } from "../../src/providers/catalogue/catalogue.js";
import { distinct } from "../../src/util/collections.js";
import { allFields, fieldAt, isArgument, type Fields } from "../sweep/schema.js";
import { latestDate } from "./dates.js";
import type { Sample } from "./history.js";

/** The path with a star for each list or set on its way, as in `disk.*.size`. */
export function starred(fields: Fields, path: string): string {
  const [name = "", ...rest] = path.split(".");
  const field = fields[name];
  if (rest.length === 0 || !field?.fields) return name;
  return [name, ...(field.type[0] === "object" ? [] : ["*"]), starred(field.fields, rest.join("."))].join(
    ".",
  );
}

/** Terraform deals with both of these, and no state holds them as it holds arguments. */
const isOwn = (path: string): boolean => path !== "id" && !/^timeouts\b/.test(path);

/** The arguments that the type's last release lacks or requires, and that an earlier one had or didn't require. */
export function schemaChanges(history: readonly Sample[]): ArgumentChange[] {
  const byPath = history.map(({ fields }) => new Map(allFields(fields)));
  const last = byPath.at(-1);
  const paths = distinct(byPath.flatMap((fields) => [...fields.keys()])).filter(isOwn);

  return paths.sort().flatMap((path): ArgumentChange[] => {
    const parent = path.split(".").slice(0, -1).join(".");
    const takes = (at: number, name: string): boolean => {
      const field = byPath[at]?.get(name);
      return field !== undefined && isArgument(field);
    };
    const now = last?.get(path);
    const kind = now?.required ? "required" : takes(history.length - 1, path) ? undefined : "removed";
    const at = history.findLastIndex((_, index) =>
      kind === "required" ? !byPath[index]?.get(path)?.required : takes(index, path),
    );
    const [before, after] = [history[at], history[at + 1]];
    const hasParent = (index: number): boolean =>
      parent === "" || (takes(index, parent) && byPath[index]?.get(parent)?.fields !== undefined);
    // What comes or goes with its block needs no line of its own.
    if (!kind || !before || !after || !hasParent(at) || !hasParent(at + 1)) return [];
    const isComputed = kind === "removed" ? now !== undefined : fieldAt(before.fields, path)?.computed;
    // The key of a removed argument proves an older release, so one that lingered as computed is dated by its key.
    const end = kind === "removed" && !now ? byPath.findLastIndex((fields) => fields.has(path)) : at;
    const since = latestDate((history[end] ?? before).release, (history[end + 1] ?? after).release);
    return [{ kind, path: starred(before.fields, path), since, ...(isComputed && { isComputed }) }];
  });
}
