import type * as z from "zod/mini";
import { RequestFailure } from "./failure.js";
import { unexpected, type Answer } from "./request.js";

/** Nothing, if the text is no JSON of that shape. A parser's own error would quote the text. */
export function parseAs<T>(shape: z.ZodMiniType<T>, text: string | Buffer): T | undefined {
  try {
    return shape.parse(JSON.parse(String(text)));
  } catch {
    return undefined;
  }
}

/** The body of an answer, which must have this status and this shape. */
export function expectJson<T>(shape: z.ZodMiniType<T>, answer: Answer, status = 200): T {
  if (answer.status !== status) throw unexpected(answer);
  const parsed = parseAs(shape, answer.body);
  if (parsed === undefined) throw new RequestFailure("the server's answer can't be understood");
  return parsed;
}
