import { expect } from "vitest";
import { Refusal } from "../../../src/system/errors.js";

/** The message with which the action is refused. */
export async function refusalOf(action: () => unknown): Promise<string> {
  const error = await (async () => action())().then(
    () => "no refusal",
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(Refusal);
  return error.diagnostic.message;
}
