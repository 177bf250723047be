// The commands that race. Each runs in a shell, in the folder of its row.
import { join } from "node:path";
import { program } from "../../scripts/programs.js";
import { ROOT } from "../support/fixtures.js";

export const STATE = "terraform.tfstate";
export const NODE = JSON.stringify(process.execPath);

const inProject = (path) => JSON.stringify(join(ROOT, path));

/** The command in each of its builds. */
export const ours = (args, more = {}) => ({
  executable: { command: `${more.feed ?? ""}${inProject("dist/tfstate-upgrade")} ${args}`, ...more },
  node: { command: `${more.feed ?? ""}${NODE} ${inProject("bin/tfstate-upgrade.cjs")} ${args}`, ...more },
});

export function library(options) {
  const upgrade = `require(${inProject("dist/index.cjs")}).upgrade`;
  const script = `fs.writeFileSync(1, ${upgrade}(fs.readFileSync("${STATE}"), ${JSON.stringify(options)}).state)`;
  return { node: { command: `${NODE} -e '${script}'` } };
}

/** Each keeps what `init` leaves in a folder of its own. */
export const PEERS = [
  `TF_DATA_DIR=.terraform "${program("terraform", "1.15.5")}"`,
  `TF_DATA_DIR=.tofu "${program("opentofu", "1.11.5")}"`,
];

export const PULLS = PEERS.map((peer) => ({ command: `${peer} state pull` }));

/** A loop is an average of many runs already. */
export const LOOPS = PULLS.map(({ command }) => ({
  command: `for team in team-*; do (cd $team && ${command}) || exit; done`,
  rounds: 1,
}));
