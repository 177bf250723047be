import type * as z from "zod/mini";

/** The JSON of another program. Nothing, if it hasn't that shape: a parser's own error would quote the text. */
export function parseJson<T>(shape: z.ZodMiniType<T>, text: string | Buffer): T | undefined {
  try {
    return shape.parse(JSON.parse(String(text)));
  } catch {
    return undefined;
  }
}
