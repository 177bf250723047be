import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ENVIRONMENT } from "../../scripts/programs.js";

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs one shell command in `folder`. GNU time reports the peak memory of its largest process. */
function runOnce({ command, status = 0, prepare }, folder) {
  prepare?.();
  const memoryFile = join(folder, "memory");
  const start = performance.now();
  const result = spawnSync(
    "time",
    ["-q", "-f", "%M", "-o", memoryFile, "sh", "-c", `${command} >out 2>err`],
    { cwd: folder, env: ENVIRONMENT },
  );
  const milliseconds = performance.now() - start;
  if (result.error) throw new Error("The benchmark needs GNU time on the PATH.");
  if (result.status !== status) {
    throw new Error(`${command} failed:\n${readFileSync(join(folder, "err"), "utf8").slice(-2000)}`);
  }
  return { milliseconds, megabytes: Number(readFileSync(memoryFile, "utf8")) / 1024 };
}

/** The median time and peak memory of each contender. They take turns, so that a busy moment hits them all. */
export function race(contenders, folder, rounds) {
  const samples = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    contenders.forEach((contender, index) => {
      if (round < (contender.rounds ?? rounds)) samples[index].push(runOnce(contender, folder));
    });
  }
  return samples.map((runs) => ({
    milliseconds: median(runs.map((run) => run.milliseconds)),
    megabytes: median(runs.map((run) => run.megabytes)),
  }));
}
