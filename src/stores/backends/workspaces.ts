import { compareText } from "../../util/order.js";

/** The workspaces, `default` first, among the keys that are `prefix`, a name without a slash, and `suffix`. */
export function workspacesAmong(keys: readonly string[], prefix: string, suffix = ""): string[] {
  const names = keys
    .filter((key) => key.startsWith(prefix) && key.endsWith(suffix))
    .map((key) => key.slice(prefix.length, key.length - suffix.length))
    .filter((name) => name !== "" && !name.includes("/"));
  return [...new Set(["default", ...names.sort(compareText)])];
}
