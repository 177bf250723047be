// Prints a Markdown table: of the main rows, or else of all those whose names contain one of the arguments.
import { rmSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { scratchFolder } from "../../scripts/programs.js";
import { NODE, ours, STATE } from "./contenders.js";
import { generate } from "./inputs.js";
import { race } from "./measure.js";
import { FURTHER_ROWS, KB, MAIN_ROWS, SEED } from "./rows.js";

const words = process.argv.slice(2);
const isWanted = (name) => words.length === 0 || words.some((word) => name.includes(word));
const rows = [...MAIN_ROWS, ...(words.length > 0 ? FURTHER_ROWS : [])].filter(({ name }) => isWanted(name));

const printCells = (cells) => console.log(`| ${cells.join(" | ")} |`);

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}, seed ${SEED}\n`);
printCells(["Work", "Peer, ms", "Executable, ms", "Speed", "Memory", "Node, ms", "Speed", "Memory"]);
printCells(["---", ...Array(7).fill("--:")]);

for (const { name, prepare } of rows) {
  const folder = scratchFolder();
  const { executable, node, peers, rounds, close } = await prepare(folder);
  const builds = [executable, node].filter(Boolean);
  const results = race([...peers, ...builds], folder, rounds);
  close?.();
  rmSync(folder, { recursive: true });

  const ofPeers = results.splice(0, peers.length);
  const fastest = Math.min(...ofPeers.map(({ milliseconds }) => milliseconds));
  const leanest = Math.min(...ofPeers.map(({ megabytes }) => megabytes));
  const cells = results.flatMap(({ milliseconds, megabytes }) => [
    milliseconds.toFixed(0),
    `${(fastest / milliseconds).toFixed(1)}x`,
    `${Math.round((100 * megabytes) / leanest)}%`,
  ]);
  printCells([name, fastest.toFixed(0), ...(executable ? [] : ["", "", ""]), ...cells]);
}

if (isWanted("start-up")) {
  const folder = scratchFolder();
  writeFileSync(join(folder, STATE), generate("modules", 50 * KB, SEED));
  const targets = ["0.12", "1.x"].map((target) => ours(`--target ${target} ${STATE}`).node);
  const [bare, ...times] = race([{ command: `${NODE} -e 0` }, ...targets], folder, 41).map(
    ({ milliseconds }) => Math.round(milliseconds),
  );
  const [old, modern] = times.map((time) => time - bare);
  console.log(
    `\nOn Node, 50 KB takes ${old} ms more than \`node -e 0\` (${bare} ms) at 0.12, and ${modern} ms more at 1.x.`,
  );
}
