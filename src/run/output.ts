import { chmodSync } from "node:fs";
import { diagnose } from "../diagnostics/diagnostic.js";
import { readField } from "../json/read.js";
import { JsonNumber } from "../json/value.js";
import { deriveLineage } from "../model/lineage.js";
import { readLineage } from "../statefile/read.js";
import { gather } from "../util/chunks.js";
import { PRIVATE_MODE } from "../stores/file/access.js";
import { Refusal, writing } from "../system/errors.js";
import { printable } from "../util/text.js";
import { findOtherWrite, parseState } from "./descent.js";
import type { Examined } from "./examine.js";
import { withLock } from "./lock.js";
import { filePlace } from "./places.js";
import { replaceState } from "./replace.js";
import type { Turn } from "./run.js";

/** Writes a result to a file other than its input. */
export async function saveAs(path: string, { run, draft }: Turn, examined: Examined): Promise<void> {
  const place = filePlace(path, run.options);
  const turn = { run, place, draft, store: place.open(() => undefined) };
  const next = gather(examined.result.write);
  const isThere = (stored: Buffer): boolean => stored.equals(next);
  const save = async (stored: Buffer | undefined): Promise<void> => {
    if (stored && isThere(stored)) {
      writing("", () => {
        chmodSync(path, PRIVATE_MODE);
      });
      return;
    }
    if (stored) checkReplaceable(stored, next, examined);
    await replaceState(turn, stored, next);
  };
  try {
    await withLock(turn, save, isThere);
  } catch (error) {
    // The report is under the name of the input.
    throw error instanceof Refusal ? new Refusal({ ...error.diagnostic, address: printable(path) }) : error;
  }
}

/** Allows what is no state, an earlier form of the input, and any result of upgrading the input. */
function checkReplaceable(stored: Buffer, next: Buffer, { original, result }: Examined): void {
  const there = parseState(stored)?.state;
  const lineage = there ? there.lineage || deriveLineage(there) : readLineage(stored);
  if (lineage !== "" && lineage !== result.identity()) throw new Refusal(diagnose("lineage-mismatch", ""));

  const input = parseState(original)?.state;
  if (!input) return;
  let cause: string | undefined;
  if (!there) {
    // An encrypted or damaged state may still show its serial.
    const serial = readField(stored, "serial");
    const isLater = serial instanceof JsonNumber && Number(serial.text) > input.serial;
    cause = isLater ? "its serial is higher" : undefined;
  } else if (there.serial >= input.serial) {
    cause = findOtherWrite(input, there, { result: parseState(next)?.state });
  }
  if (cause !== undefined) throw new Refusal(diagnose("output-is-newer", "", cause));
}
