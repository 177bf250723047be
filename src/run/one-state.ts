import { gather } from "../util/chunks.js";
import { STANDARD_STREAM } from "../stores/file/read.js";
import { writeToStandardOutput } from "../stores/streams/store.js";
import { explainFailure } from "../system/errors.js";
import { abandonOn } from "./abandon.js";
import { examine, verify, type Examined } from "./examine.js";
import { checkNotInput } from "./same-file.js";
import { Draft, type Place, type Run, type Turn } from "./run.js";

/** Takes one state from its lock to its report. It gives nothing for a state that a signal left untouched. */
export async function processState(place: Place, run: Run): Promise<Draft | undefined> {
  const draft = new Draft(place.name);
  try {
    const store = place.open((warning) => {
      draft.add([warning]);
    });
    const turn = { run, place, store, draft };
    if (run.options.restore) await (await import("./restore.js")).restore(turn);
    else if (run.options.write) await upgradeInPlace(turn);
    else {
      await upgrade(turn, await abandonOn(run.signal, store.read()), (examined) => deliver(turn, examined));
    }
  } catch (error) {
    if (run.signal?.aborted && error === run.signal.reason) return undefined;
    draft.set({ status: "failed", after: null });
    draft.add([explainFailure(error)]);
  }
  return draft;
}

/** A dry run and a real one share all but `save`. */
async function upgrade(
  turn: Turn,
  stored: Buffer | undefined,
  save: (examined: Examined) => Promise<void>,
): Promise<void> {
  const examined = examine(turn, stored);
  if (!examined || !(await verify(turn, examined))) return;
  await save(examined);
  const { changed, after } = examined.result;
  turn.draft.set({ status: changed ? (turn.run.options.check ? "outdated" : "upgraded") : "current", after });
}

async function upgradeInPlace(turn: Turn): Promise<void> {
  const [{ withLock }, { replaceState }] = await Promise.all([import("./lock.js"), import("./replace.js")]);
  const save = async ({ original, result }: Examined): Promise<void> => {
    if (result.changed) await replaceState(turn, original, gather(result.write));
  };
  await withLock(
    turn,
    (stored) => upgrade(turn, stored, save),
    // A current state has nothing to write, so it passes here as it does under --check.
    (stored) => examine({ ...turn, draft: new Draft("") }, stored)?.result.changed === false,
  );
}

async function deliver(turn: Turn, examined: Examined): Promise<void> {
  const { check, output = STANDARD_STREAM } = turn.run.options;
  if (check) return;
  checkNotInput(turn.place.name, output);
  if (output === STANDARD_STREAM) writeToStandardOutput(examined.result.write);
  else await (await import("./output.js")).saveAs(output, turn, examined);
}
