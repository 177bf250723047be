import { fstatSync } from "node:fs";
import { STDERR, STDIN, STDOUT, writeAll } from "../system/descriptors.js";
import { untilPipeCloses } from "../stores/file/save.js";
import { PLAIN, type Style } from "../report/style.js";
import type { Channel } from "./io.js";
import { run } from "./run.js";

function isTerminal(descriptor: typeof STDIN | typeof STDOUT | typeof STDERR): boolean {
  // Asking the stream loads Node's network code, which a pipe or a file can do without.
  if (!fstatSync(descriptor).isCharacterDevice()) return false;
  return process[(["stdin", "stdout", "stderr"] as const)[descriptor]].isTTY;
}

function channel(descriptor: typeof STDOUT | typeof STDERR): Channel {
  return {
    isTerminal: isTerminal(descriptor),
    write(text) {
      untilPipeCloses(() => {
        writeAll(descriptor, Buffer.from(text));
      });
    },
  };
}

async function colours(): Promise<Style> {
  if (process.env.NO_COLOR || process.env.TERM === "dumb") return PLAIN;
  const { Chalk } = await import("chalk");
  const chalk = new Chalk({ level: 1 });
  return (colour, text) => chalk[colour](text);
}

const io = { inputIsTerminal: () => isTerminal(STDIN), out: channel(STDOUT), err: channel(STDERR), colours };

// Every write is synchronous, so nothing is cut off, and the process needn't wait for V8's idle work.
run(process.argv.slice(2), io).then(
  (code) => process.exit(code),
  // Only a failure to write to standard error gets here, so there is nowhere to say more.
  () => process.exit(1),
);
