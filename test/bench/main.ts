// Prints a Markdown table. Arguments keep only the rows whose names contain one of them.
import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { program, scratchFolder } from "../../scripts/programs.js";
import { providerSchemas } from "../../scripts/provider-schemas.js";
import { generate } from "./inputs.js";
import { race } from "./measure.js";

const path = (relative) => JSON.stringify(fileURLToPath(new URL(relative, import.meta.url)));
const NODE = JSON.stringify(process.execPath);
const OURS = `${NODE} ${path("../../bin/tfstate-upgrade.cjs")}`;
const PEERS = [program("terraform", "1.15.5"), program("opentofu", "1.11.5")].map(
  (peer) => `"${peer}" state pull`,
);
const [KB, MB] = [1e3, 1e6];
const STATE = "terraform.tfstate";
const MODERN = "--target 1.x";

const library = (options) =>
  `${NODE} -e 'const fs = require("fs"); fs.writeFileSync(1, require(${path("../../dist/index.cjs")}).upgrade(fs.readFileSync("${STATE}"), ${JSON.stringify(options)}).state)'`;
/** No upgrade at all: the least that any design on `JSON.parse` would take. */
const builtInJson = () => ({
  command: `${NODE} -e 'fs.writeFileSync(1, JSON.stringify(JSON.parse(fs.readFileSync("${STATE}", "utf8")), null, 2))'`,
});
const file = (options = "") => ({ command: `${OURS} ${options} ${STATE}` });
const check = (report) => ({ ...file(`--check --report ${report}`), status: 2 });
const inPlace = (folder) => ({
  command: `${OURS} --write copy.tfstate`,
  prepare() {
    for (const name of readdirSync(folder)) if (name.startsWith("copy.")) rmSync(join(folder, name));
    copyFileSync(join(folder, STATE), join(folder, "copy.tfstate"));
  },
});
const withSchemas = (folder) => {
  writeFileSync(join(folder, "schemas.json"), providerSchemas("aws", "6.46.0"));
  return file(`${MODERN} --schemas schemas.json`);
};

const SHAPES = ["minified", "non-ascii", "unsorted", "counts", "chain", "sets", "values", "outputs"];
/** A name, the shape and size of the input, and what we do with it. */
const ROWS = [
  ...[50 * KB, MB, 10 * MB, 100 * MB].map((size) => ["", "modules", size, () => file()]),
  ...SHAPES.map((shape) => ["", shape, 10 * MB, () => file()]),
  ["", "counts", 100 * MB, () => file()],
  ["from a pipe", "modules", 10 * MB, () => ({ command: `cat ${STATE} | ${OURS}` })],
  ...[50 * KB, 10 * MB].map((size) => [MODERN, "modules", size, () => file(MODERN)]),
  ...["counts", "chain", "sets", "values", "rules"].map((shape) => [
    MODERN,
    shape,
    10 * MB,
    () => file(MODERN),
  ]),
  [MODERN, "chain", 100 * MB, () => file(MODERN)],
  ["--schemas", "modules", 10 * MB, withSchemas],
  ["--rename", "modules", 10 * MB, () => file("--rename module.service_1=module.renamed")],
  ["--write", "modules", 10 * MB, inPlace],
  ["100,000 warnings", "warnings", 12 * MB, () => file()],
  ...["text", "json", "github"].map((report) => [
    `--report ${report}`,
    "warnings",
    12 * MB,
    () => check(report),
  ]),
  ...[50 * KB, 10 * MB, 100 * MB].map((size) => [
    "library",
    "modules",
    size,
    () => ({ command: library({}) }),
  ]),
  ["library, 1.x", "modules", 10 * MB, () => ({ command: library({ target: "1.x" }) })],
  ...[10 * MB, 100 * MB].map((size) => ["only JSON.parse and JSON.stringify", "modules", size, builtInJson]),
];

const isWanted = (name) =>
  process.argv.length === 2 || process.argv.slice(2).some((word) => name.includes(word));

function printRow(name, [ours, ...peers]) {
  const fastest = Math.min(...peers.map((peer) => peer.milliseconds));
  const leanest = Math.min(...peers.map((peer) => peer.megabytes));
  const speed = `${(fastest / ours.milliseconds).toFixed(1)}x`;
  const memory = `${Math.round((100 * ours.megabytes) / leanest)}%`;
  console.log(
    `| ${name} | ${ours.milliseconds.toFixed(0)} | ${fastest.toFixed(0)} | ${speed} | ${ours.megabytes.toFixed(0)} | ${memory} |`,
  );
}

function inFolder(work) {
  const folder = scratchFolder();
  work(folder);
  rmSync(folder, { recursive: true });
}

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}\n`);
console.log("| Work | Ours, ms | Peer, ms | Speed | Ours, MiB | Memory |\n|---|--:|--:|--:|--:|--:|");

for (const [feature, shape, size, ours] of ROWS) {
  const name = [`${size < MB ? `${size / KB} KB` : `${size / MB} MB`} ${shape}`, feature]
    .filter(Boolean)
    .join(", ");
  if (!isWanted(name)) continue;
  inFolder((folder) => {
    writeFileSync(join(folder, STATE), generate(shape, size));
    const rounds = size > 50 * MB ? 3 : size > MB ? 7 : 21;
    printRow(name, race([ours(folder), ...PEERS.map((command) => ({ command }))], folder, rounds));
  });
}

const ESTATE = "500 states of 20 KB, --check";
if (isWanted(ESTATE)) {
  inFolder((folder) => {
    for (let number = 0; number < 500; number++) {
      mkdirSync(join(folder, `team-${number}`));
      writeFileSync(join(folder, `team-${number}`, STATE), generate("modules", 20 * KB, number));
    }
    const loops = PEERS.map((peer) => ({
      command: `for team in team-*; do (cd $team && ${peer}) || exit; done`,
    }));
    printRow(ESTATE, race([{ command: `${OURS} --check .`, status: 2 }, ...loops], folder, 3));
  });
}

if (isWanted("start-up")) {
  inFolder((folder) => {
    writeFileSync(join(folder, STATE), generate("modules", 50 * KB));
    const [ours, bare] = race([file(), { command: `${NODE} -e 0` }], folder, 41);
    console.log(
      `\nStart-up: 50 KB takes ${(ours.milliseconds - bare.milliseconds).toFixed(0)} ms more than \`node -e 0\` (${bare.milliseconds.toFixed(0)} ms).`,
    );
  });
}
