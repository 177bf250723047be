import { parseSource } from "../model/address/source.js";
import { finding, failure, type Outcome } from "../diagnostics/finding.js";
import { toUtf8 } from "../json/encoding.js";
import { isVersion } from "../util/version.js";

/** The version of each provider, by its source address. */
export type LockedProviders = ReadonlyMap<string, string | undefined>;

const TOKEN = /\s+|(?:#|\/\/).*|\/\*[^]*?\*\/|("(?:[^"\\\n]|\\.)*"|[\w.-]+|[{}[\]=,])/y;

/** Reads `.terraform.lock.hcl`. It uses so little of HCL that its tokens and braces are enough. */
export function parseLockFile(
  content: string | Uint8Array,
  place = "",
): Outcome<LockedProviders | undefined> {
  const text = toUtf8(content)?.toString();
  const invalidAt = (offset: number): Outcome<undefined> =>
    failure(finding("invalid-lock-file", place, (text ?? "").slice(0, offset).split("\n").length));
  if (text === undefined) return invalidAt(0);

  const providers = new Map<string, string | undefined>();
  let depth = 0;
  let source: string | undefined;
  let [secondLast, last] = ["", ""];
  for (let offset = 0; offset < text.length; offset = TOKEN.lastIndex) {
    TOKEN.lastIndex = offset;
    const match = TOKEN.exec(text);
    if (!match) return invalidAt(offset);
    const token = match[1];
    if (token === undefined) continue;

    if (token === "{" && depth++ === 0) {
      source = secondLast === "provider" ? parseSource(last.slice(1, -1)) : undefined;
      if (source !== undefined) providers.set(source, undefined);
      else if (secondLast === "provider" || !last.startsWith('"')) return invalidAt(offset);
    } else if (token === "}" ? --depth < 0 : depth === 0 && /^[[\]=,]/.test(token)) return invalidAt(offset);
    else if (depth === 1 && source !== undefined && secondLast === "version" && last === "=") {
      if (!token.startsWith('"') || !isVersion(token.slice(1, -1))) return invalidAt(offset);
      providers.set(source, token.slice(1, -1));
    }
    [secondLast, last] = [last, token];
  }
  return depth === 0 && (last === "" || last === "}")
    ? { value: providers, findings: [] }
    : invalidAt(text.length);
}
