import { moduleNames } from "../address/module.js";
import type { ProviderConfig } from "../address/provider.js";
import type { LocalResource } from "../address/resource.js";
import { printable, unicodeEscape } from "../../util/text.js";

/** Something that can be renamed. */
export interface Name {
  readonly kind: "module" | "resource" | "data" | "provider" | "output";
  /** The names of the modules around it. */
  readonly modules: readonly string[];
  /** A module's or an output's name; a resource's type and name; a provider's type, and its alias if it has one. */
  readonly parts: readonly string[];
}

export function resourceName(modules: readonly string[], { mode, type, name }: LocalResource): Name {
  return { kind: mode === "data" ? "data" : "resource", modules, parts: [type, name] };
}

export function providerName({ module, name, alias }: ProviderConfig): Name {
  return {
    kind: "provider",
    modules: moduleNames(module),
    parts: alias === undefined ? [name] : [name, alias],
  };
}

export function outputName(name: string): Name {
  return { kind: "output", modules: [], parts: [name] };
}

const KEYWORDS = new Set(["module", "data", "provider", "output"]);

/** The form that `--rename` takes. A name that can't stand bare is a JSON string. */
export function formatName({ kind, modules, parts }: Name): string {
  const takesRest = kind === "output" || (kind === "provider" && parts.length === 2);
  const own = parts.map((part, position) =>
    kind === "resource" && position === 0 && KEYWORDS.has(part)
      ? `"${part}"`
      : formatPart(part, takesRest && position === parts.length - 1),
  );
  const prefix = modules.map((name) => `module.${formatPart(name, false)}.`).join("");
  return prefix + (kind === "resource" ? own : [kind, ...own]).join(".");
}

function formatPart(part: string, mayHoldDots: boolean): string {
  if (/^[\w-]+$/.test(part)) return part;
  const pieces = mayHoldDots ? part.split(".") : [part];
  if (pieces.every((piece) => /^[^."=]+$/.test(piece)) && printable(part) === part) return part;
  return printable(JSON.stringify(part)).replaceAll("=", unicodeEscape);
}

export function parseName(text: string): Name | undefined {
  const segments = splitSegments(text);
  if (!segments) return undefined;
  const modules: string[] = [];
  let at = 0;
  for (; segments[at]?.bare === "module" && segments.length - at > 2; at += 2) {
    modules.push(segments[at + 1]?.text ?? "");
  }

  const [first, ...rest] = segments.slice(at);
  const parts = rest.map((segment) => segment.text);
  const [head, ...tail] = parts;
  if (!first || head === undefined) return undefined;
  switch (first.bare) {
    case "module":
      return { kind: "module", modules, parts };
    case "output":
      return modules.length === 0 ? outputName(parts.join(".")) : undefined;
    case "provider":
      return { kind: "provider", modules, parts: tail.length > 0 ? [head, tail.join(".")] : parts };
    case "data":
      return parts.length === 2 ? { kind: "data", modules, parts } : undefined;
    default:
      return parts.length === 1 ? { kind: "resource", modules, parts: [first.text, head] } : undefined;
  }
}

interface Segment {
  readonly text: string;
  /** The text again, unless it was in quotes. */
  readonly bare: string | undefined;
}

function splitSegments(text: string): Segment[] | undefined {
  const pattern = /(?:("(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")|([^."]+))(\.|$)/y; // eslint-disable-line no-control-regex -- JSON forbids them
  const segments: Segment[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, quoted = "", bare, dot] = match;
    segments.push({ text: bare ?? (JSON.parse(quoted) as string), bare });
    if (dot === "") return segments;
  }
  return undefined;
}
