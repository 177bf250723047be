import { finding, type Finding } from "../../diagnostics/finding.js";
import { MAX_INPUT_BYTES, MAX_SLICED_VALUES } from "../../json/limits.js";
import { readJson } from "../../json/read.js";
import { JsonError } from "../../json/scanner.js";
import type { State } from "../../model/state.js";
import { findAddressExcess, LIMITS } from "../limits.js";
import { stateV4 } from "./schema.js";
import { Tally } from "./tally.js";
import { ORDER_OF_1_X, writeState } from "./write.js";

/** Refuses a state that would be past a limit of the reader once it is written. */
export function checkReadable(state: State): Finding[] {
  const limit = findAddressExcess(state) ?? findJsonExcess(state);
  return limit === undefined ? [] : [finding("result-too-large", "", limit)];
}

/** The tally clears any ordinary state. One that it leaves in doubt is written to memory, and the reader decides. */
function findJsonExcess(state: State): string | undefined {
  const tally = new Tally(state);
  if (tally.isWithinLimits) return undefined;
  if (tally.slicedValues > MAX_SLICED_VALUES) return LIMITS["sliced-values"];
  if (tally.digits > MAX_INPUT_BYTES) return LIMITS.bytes;
  const bytes = writeWithin(state, Math.min(tally.bytes, MAX_INPUT_BYTES));
  if (!bytes) return LIMITS.bytes;
  const document = readJson(bytes, stateV4);
  if (!(document instanceof JsonError)) return undefined;
  const { fault } = document;
  if (fault === "syntax" || fault === "lone-surrogate") throw document;
  return fault === "too-deep" ? LIMITS.nesting : LIMITS[fault];
}

/** Unwinds the writer. */
class OutOfRoom extends Error {}

function writeWithin(state: State, room: number): Buffer | undefined {
  const bytes = Buffer.allocUnsafe(room);
  let used = 0;
  try {
    // The order changes nothing that a limit counts.
    writeState(state, ORDER_OF_1_X, (chunk) => {
      if (used + chunk.length > room) throw new OutOfRoom();
      bytes.set(chunk, used);
      used += chunk.length;
    });
  } catch (error) {
    if (error instanceof OutOfRoom) return undefined;
    throw error;
  }
  return bytes.subarray(0, used);
}
