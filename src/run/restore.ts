import { statSync } from "node:fs";
import { diagnose } from "../diagnostics/diagnostic.js";
import { countObjects } from "../model/counts.js";
import { PRIVATE_MODE } from "../stores/file/access.js";
import { digestOf, type Backup } from "../stores/file/backups.js";
import { readInput } from "../stores/file/read.js";
import { reading, Refusal, writing } from "../system/errors.js";
import type { StateSummary } from "../upgrade/result.js";
import { findOtherHeader, findOtherWrite, parseState, type Parsed, type Tolerance } from "./descent.js";
import { missingFile } from "./examine.js";
import { withLock } from "./lock.js";
import { replaceState } from "./replace.js";
import type { Turn } from "./run.js";

/** All that the rules of release 0.1.0 could do to an object. Its backups are those that have no receipt. */
const RULES_WITHOUT_RECEIPT: Tolerance = {
  mayEdit: (type) => type.startsWith("google_"),
  mayChange: (type, attribute) =>
    type.startsWith("google_") && (attribute === "id" || attribute.includes(".")),
};

/** Puts back the bytes from before a state's last upgrade, unless anything has written it since. */
export async function restore(turn: Turn): Promise<void> {
  const { run, place, draft } = turn;
  const backups = await run.backups();
  const backup = writing("", () => backups.findLast(place.backupsAt));
  if (!backup) {
    skip(turn);
    return;
  }
  const saved = readInput(backup.path, backup.path);
  if (backup.receipt && backup.receipt.backup !== digestOf(saved)) {
    throw new Refusal(diagnose("backup-changed", "", backup.path));
  }

  const work = async (stored: Buffer | undefined): Promise<void> => {
    if (!stored && place.kind !== "backend") throw missingFile();
    if (!stored) throw new Refusal(diagnose("written-since", "", "it has been deleted", backup.path));
    const [original, current] = [parseState(saved), parseState(stored)];
    draft.set({ before: summarize(current) });
    if (stored.equals(saved)) {
      draft.set({ status: "current", after: summarize(original) });
      return;
    }
    // A state of an old format is no result of an upgrade, so this backup is one of Terraform's own.
    if (!backup.receipt && current && current.format !== 4) {
      skip(turn);
      return;
    }
    const cause = backup.receipt
      ? checkByReceipt(backup.receipt.written, stored, original, current)
      : checkByContent(backup, original, current);
    if (cause !== undefined) throw new Refusal(diagnose("written-since", "", cause, backup.path));
    await replaceState(turn, stored, saved);
    draft.set({ status: "restored", after: summarize(original) });
  };
  await withLock(turn, work, (stored) => stored.equals(saved));
}

function skip({ place, draft }: Turn): void {
  if (place.isNamed) throw new Refusal(diagnose("no-backup", ""));
  draft.set({ status: "skipped", diagnostics: [diagnose("restore-skipped", "")] });
}

function checkByReceipt(
  written: string,
  stored: Buffer,
  original?: Parsed,
  current?: Parsed,
): string | undefined {
  if (digestOf(stored) === written) return undefined;
  const header = original && current && findOtherHeader(original.state, current.state);
  return header ?? "its bytes are not those that the upgrade wrote";
}

function checkByContent({ path }: Backup, original?: Parsed, current?: Parsed): string | undefined {
  if (!original || !current) return `${original ? "it" : "the backup"} can't be read as a state`;
  // The work of `terraform state mv` can't be told from that of --rename, but its backup is not private.
  if (original.format === 4 && (reading("", () => statSync(path)).mode & 0o777) !== PRIVATE_MODE) {
    return "its newest backup is one that a `terraform state` command made";
  }
  return findOtherWrite(original.state, current.state, RULES_WITHOUT_RECEIPT);
}

function summarize(parsed: Parsed | undefined): StateSummary | null {
  return parsed ? { format: parsed.format, ...countObjects(parsed.state) } : null;
}
