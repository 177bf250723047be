import { fstatSync } from "node:fs";
import { STDERR, STDIN, STDOUT, writeAll } from "../system/descriptors.js";
import { PLAIN, type Style } from "../report/style.js";
import type { Channel } from "./io.js";
import { run } from "./run.js";
import { catchSignals, exit } from "./signals.js";

function isTerminal(descriptor: typeof STDIN | typeof STDOUT | typeof STDERR): boolean {
  // Asking the stream loads Node's network code, which a pipe or a file can do without.
  if (!fstatSync(descriptor).isCharacterDevice()) return false;
  return process[(["stdin", "stdout", "stderr"] as const)[descriptor]].isTTY;
}

function channel(descriptor: typeof STDOUT | typeof STDERR): Channel {
  const terminal = isTerminal(descriptor) ? process[descriptor === STDOUT ? "stdout" : "stderr"] : undefined;
  return {
    isTerminal: terminal !== undefined,
    // A terminal whose size was never set says 0.
    columns: terminal?.columns || undefined,
    write(text) {
      writeAll(descriptor, Buffer.from(text));
    },
  };
}

async function colours(): Promise<Style> {
  if (process.env.NO_COLOR || process.env.TERM === "dumb") return PLAIN;
  const { Chalk } = await import("chalk");
  const chalk = new Chalk({ level: 1 });
  return (colour, text) => chalk[colour](text);
}

const io = {
  inputIsTerminal: () => isTerminal(STDIN),
  out: channel(STDOUT),
  err: channel(STDERR),
  catchSignals,
  colours,
};

// Should the event loop run dry before the run ends, that must not look like success.
process.exitCode = 1;
// The parts of the bundle that load later import from this one, so it must have finished loading first.
queueMicrotask(() => {
  // Only a failure to write to standard error rejects, so there is nowhere to say more.
  void run(process.argv.slice(2), io).then(exit, () => exit(1));
});
