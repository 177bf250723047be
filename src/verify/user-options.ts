import { diagnose } from "../diagnostics/diagnostic.js";
import { Refusal } from "../system/errors.js";

/** An option of Terraform's, without its dashes. */
export interface Option {
  readonly name: string;
  readonly value?: string | undefined;
}

/** What `TF_CLI_ARGS` and its kin ask for. */
export interface UserOptions {
  readonly init: readonly Option[];
  readonly plan: readonly Option[];
  /** The names of those that are left out, and that would have mattered. */
  readonly ignored: readonly string[];
}

// Only these pass. Any other, today's or a later one, may narrow the plan, reach a backend or write a file.
const PASSED = {
  init: new Set(["get", "lockfile", "plugin-dir", "test-directory", "upgrade", "var", "var-file"]),
  plan: new Set(["parallelism", "refresh", "var", "var-file"]),
};
const SWITCHES = new Set(["get", "refresh", "upgrade"]);
/** These are about output, prompts or the backend, so nobody needs to hear that they are left out. */
const IMMATERIAL =
  /^(backend.*|cloud|compact-warnings|concise|consolidate-.*|detailed-exitcode|force-copy|input|json|lock|lock-timeout|migrate-state|no-color|reconfigure)$/;

export function readUserOptions(env: NodeJS.ProcessEnv): UserOptions {
  const read = (variable: string): Option[] => parseOptions(splitWords(env[variable] ?? "", variable));
  const common = read("TF_CLI_ARGS");
  // Terraform puts the common ones last, so they win.
  const init = [...read("TF_CLI_ARGS_init"), ...common];
  const plan = [...read("TF_CLI_ARGS_plan"), ...common];
  const ignored = [...init, ...plan]
    .map(({ name }) => name)
    .filter((name) => !PASSED.init.has(name) && !PASSED.plan.has(name) && !IMMATERIAL.test(name));
  return {
    init: init.filter(({ name }) => PASSED.init.has(name)),
    plan: plan.filter(({ name }) => PASSED.plan.has(name)),
    ignored: [...new Set(ignored)],
  };
}

export function formatOption({ name, value }: Option): string {
  return value === undefined ? `-${name}` : `-${name}=${value}`;
}

function parseOptions(words: string[]): Option[] {
  const options: Option[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    // Any other word is the value of an option that is left out.
    const [, name, value] = /^--?([a-z][a-z-]*)(?:=([^]*))?$/.exec(word) ?? [];
    if (name === undefined) continue;
    const takesValue = (PASSED.init.has(name) || PASSED.plan.has(name)) && !SWITCHES.has(name);
    options.push({ name, value: value ?? (takesValue ? (words.shift() ?? "") : undefined) });
  }
  return options;
}

const QUOTED = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])/g;
const WORD = new RegExp(String.raw`(?:${QUOTED.source}|[^ \t\r\n'"\\])+`, "g");

/** Terraform splits as a shell does, but expands nothing, and a backslash escapes anything between double quotes. */
function splitWords(text: string, variable: string): string[] {
  if (text.replace(WORD, "").trim() !== "") {
    throw new Refusal(diagnose("verify-invalid-setting", variable, "A quotation or an escape doesn't end"));
  }
  return (text.match(WORD) ?? []).map((word) =>
    word.replace(
      QUOTED,
      (_, single?: string, double?: string, escaped?: string) =>
        single ?? escaped ?? (double ?? "").replace(/\\([^])/g, "$1"),
    ),
  );
}
