import type * as z from "zod/mini";
import { parseJson } from "../../util/foreign-json.js";
import { RequestFailure } from "./failure.js";
import { unexpected, type Answer } from "./request.js";

/** The body of an answer, which must have this status and this shape. */
export function expectJson<T>(shape: z.ZodMiniType<T>, answer: Answer, status = 200): T {
  if (answer.status !== status) throw unexpected(answer);
  const parsed = parseJson(shape, answer.body);
  if (parsed === undefined) throw new RequestFailure("the server's answer can't be understood");
  return parsed;
}
