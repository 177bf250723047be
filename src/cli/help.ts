import { asText, wrap } from "../report/wrap.js";
import { ALL_FLAGS, FLAG_GROUPS, type Flag } from "./flags.js";
import { addItem, addPair } from "./values.js";

const OPENING = `Usage: tfstate-upgrade [options] [path...]

Upgrade Terraform state files from 0.11 and earlier, offline.

A path is a state, or - for standard input. With --check, --write or --restore,
give any number of states and folders.`;

const CLOSING = `Examples:
  tfstate-upgrade old.tfstate > new.tfstate
      as Terraform 0.12 would write it
  tfstate-upgrade --target 1.x --write terraform.tfstate
      in place, for today's Terraform
  tfstate-upgrade --fix-names -o new.tfstate old.tfstate
      with invalid names repaired
  tfstate-upgrade --target 1.x --check .
      which states here are behind?
  tfstate-upgrade --target 1.x --backend --verify --write .
      in their backends, if they plan cleanly
  tfstate-upgrade --restore --backend .
      and back again

Exit codes: 0 for success, 1 for any error, 2 when --check finds a state that
would change.`;

export function formatHelp(columns = 80): string {
  const indent = Math.max(...ALL_FLAGS.map((flag) => usageOf(flag).length)) + 2;
  const groups = Object.entries(FLAG_GROUPS).flatMap(([heading, flags]) => [
    "",
    heading,
    ...flags.flatMap((flag) =>
      wrap(describe(flag), Math.max(columns - indent, 20)).map(
        (line, position) => (position === 0 ? usageOf(flag) : "").padEnd(indent) + line.trimStart(),
      ),
    ),
  ]);
  return asText([OPENING, ...groups, "", CLOSING]);
}

function usageOf({ flag, short, argument }: Flag): string {
  return `  ${short === undefined ? "" : `-${short}, `}${flag}${argument === undefined ? "" : ` <${argument}>`}`;
}

function describe({ name, help, choices, parse }: Flag): string {
  if (choices) {
    const listed = choices.map((choice, position) =>
      name === "target" && position === 0 ? `${choice} (the default)` : choice,
    );
    return `${help}: ${listed.join(", ")}`;
  }
  return parse === addItem || parse === addPair ? `${help} (repeatable)` : help;
}
