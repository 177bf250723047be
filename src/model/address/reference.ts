import { parseGoDecimal } from "../../util/go-integer.js";
import { isIdentifier } from "./identifier.js";
import { localResource, type LocalResource } from "./resource.js";
import { formatTraversal, parseTraversal, type Step } from "./traversal.js";

/** An entry of `depends_on`, which is relative to the module of its resource. */
export interface Reference {
  readonly steps: readonly Step[];
  readonly target:
    { readonly kind: "resource"; readonly resource: LocalResource } | { readonly kind: "module" | "other" };
}

const WITH_ONE_NAME = new Set(["var", "local", "path", "count", "each", "terraform"]);

/** Like `parseTraversal`, it lets invalid names through. */
export function parseReference(text: string): Reference | undefined {
  const steps = parseTraversal(text);
  const target = steps && targetOf(steps);
  return target && { steps, target };
}

/** Nearly every entry is such. No keyword has an underscore, so the first name is a type. */
const PLAIN_RESOURCE = /^(?:data\.)?[a-z]{1,99}_\w{0,999}\.[\w-]{1,999}$/;

/** The entry as Terraform writes it, or nothing if Terraform can't load a state that holds it. */
export function loadableReference(text: string): string | undefined {
  if (PLAIN_RESOURCE.test(text)) return /\.[\d-]/.test(text) ? undefined : text;
  const steps = parseReference(text)?.steps;
  return steps?.every((step) => isIdentifier(step.name)) ? formatTraversal(steps) : undefined;
}

/** A state doesn't say what lies behind a module or a local value. The entry must be as Terraform writes it. */
export function isUnresolvable(entry: string): boolean {
  return entry.startsWith("module.") || entry.startsWith("local.");
}

/** `a.b.*` becomes `a.b`, and `a.b.1` becomes `a.b[1]`. */
export function rewriteLegacyReference(text: string): string {
  if (!/\.(?:\*|[^.]*\.[\d+-])/.test(text)) return text;
  const parts = text.split(".");
  // A name made of digits is no index. It stays invalid, but a rename can still reach it.
  const firstIndex = parts[0] === "data" ? 3 : 2;
  for (let position = 1; position < parts.length; position++) {
    const part = parts[position] ?? "";
    const index = position < firstIndex ? undefined : parseGoDecimal(part);
    if (part === "*" || index !== undefined) {
      return parts.slice(0, position).join(".") + (index === undefined ? "" : `[${String(index)}]`);
    }
  }
  return text;
}

function targetOf(steps: readonly Step[]): Reference["target"] | undefined {
  const { 0: root, 1: first, 2: second } = steps;
  if (!root || root.key !== undefined) return undefined;
  if (root.name === "self") return first ? undefined : { kind: "other" };
  if (root.name === "module") {
    return first && steps.length <= 3 && second?.key === undefined ? { kind: "module" } : undefined;
  }
  if (WITH_ONE_NAME.has(root.name)) {
    return first && !second && first.key === undefined ? { kind: "other" } : undefined;
  }
  const resource = localResource(steps);
  return resource && { kind: "resource", resource };
}
