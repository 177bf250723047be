import { constants } from "node:buffer";
import * as z from "zod/mini";

/** Nothing, if the text isn't what is expected. The errors of both parsers would quote it, so they are dropped. */
export function parseJson<T>(schema: z.ZodMiniType<T>, text: string): T | undefined {
  try {
    return z.parse(schema, JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The one line of JSON that Terraform printed. A wrapper around the program may have printed others. */
export function jsonLine(output: Buffer): string {
  return /^\{"format_version".*/m.exec(output.toString("utf8", 0, constants.MAX_STRING_LENGTH))?.[0] ?? "";
}
