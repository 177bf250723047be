import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import { groupBy } from "../util/collections.js";
import { blockOf, withoutValues } from "./addresses.js";
import type { Finished } from "./execute.js";
import type { History } from "./history.js";
import { problemsInJson, problemsInText, textOf, type Problem } from "./problems.js";

const CRASH = /^(Plugin did not respond|Plugin error|Request cancelled|The \S+ plugin crashed)/;
const INSTALLING =
  /^(Failed to (query available provider packages|install provider|resolve provider packages)|Incompatible provider version|Provider dependency changes detected|Invalid provider registry host)/;
/** This only announces the errors that follow. */
const PREFACE = /^(Terraform|OpenTofu) encountered problems during initiali/;
const GONE_TYPE =
  /^Invalid resource type|no schema available for|unsupported resource type|Missing resource schema/;

/** Terraform's words, and ours for the same. The first that matches counts. */
const KINDS: readonly (readonly [RegExp, string])[] = [
  [
    /flatmap states cannot be unmarshaled/,
    "The provider refuses flat attributes: give --schemas, from `terraform providers schema -json`, and check any --provider-version.",
  ],
  [
    /^Unable to (Upgrade Resource|Read Previously Saved) State/,
    "The provider can't upgrade the object from its stored schema version.",
  ],
  [
    /managed by newer provider version/,
    "A newer provider wrote the object: raise the provider's version, or give --provider-version.",
  ],
  [
    GONE_TYPE,
    "The provider has no such resource type: move it to its successor, in the configuration and with --retype.",
  ],
  [
    /^Instance cannot be destroyed|^Resource instance cannot be destroyed/,
    "The plan would destroy or replace an object that has prevent_destroy.",
  ],
  [
    /^Provider configuration not present/,
    "An object has left the configuration, and so has the provider block that the state names for it.",
  ],
  [
    /^No value for required variable|^Failed to request input from user/,
    "A variable has no value: set TF_VAR_NAME, or put -var-file in TF_CLI_ARGS_plan.",
  ],
  [
    /^Failed to read variables file/,
    "A -var-file can't be read. Its path starts from the configuration's folder.",
  ],
  [
    /^Unsupported (Terraform|OpenTofu) Core version|^Incompatible module/,
    "The configuration's required_version rules out this program: choose another with --terraform.",
  ],
  [
    /unencrypted payload without unencrypted method/,
    "State encryption refuses a plain state: add a fallback with the unencrypted method until the first apply.",
  ],
  [/^No configuration files/, "The folder has no file that this program reads."],
  [INSTALLING, "A provider can't be installed: check required_providers, the lock file and any -plugin-dir."],
  [/^Failed to load plugin schemas/, "A provider can't be started."],
  [
    /^(Failed to download module|Unreadable module directory|Module not (found|installed)|Error accessing remote module registry)/,
    "A module can't be installed.",
  ],
  [
    /^(Unsupported (argument|block type|attribute)|Missing required argument|Invalid quoted type constraints|Incorrect attribute value type|Invalid (.*block definition|argument name|expression)|Argument or block definition required|Unclosed configuration block|Reference to undeclared|Call to unknown function)/,
    "The configuration is not valid for this program and these providers: see --report markdown.",
  ],
];

export function isAboutInstalling(problem: Problem): boolean {
  return INSTALLING.test(problem.summary);
}

export interface Failure extends Finished {
  /** The subcommand that failed. */
  readonly step: string;
}

/** Says what kind of errors Terraform had, and where, in none of its own words. `isFile` vouches for a file's name. */
export function explainStep(
  { step, stdout, stderr }: Failure,
  history: History,
  isFile: (path: string) => boolean,
): Diagnostic[] {
  const problems = [...(step === "plan" ? problemsInJson(stdout) : []), ...problemsInText(stderr)].filter(
    ({ summary }) => !PREFACE.test(summary),
  );
  const placeOf = ({ summary, address, file, line }: Problem): string =>
    withoutValues(address ?? /^no schema available for (\S+) while/.exec(summary)?.[1] ?? "") ||
    (file !== undefined && isFile(file) ? `${file}:${String(line)}` : "");

  // Whatever else a provider was doing then fails too.
  const crashes = problems.filter(({ summary }) => CRASH.test(summary));
  const diagnostics =
    crashes.length > 0
      ? [diagnose("verify-provider-crashed", crashes.map(placeOf).find(Boolean) ?? "", step)]
      : problems.map((problem) =>
          diagnose("verify-failed", placeOf(problem), step, causesOf(problem, history)),
        );
  if (diagnostics.length === 0) return [diagnose("verify-failed", "", step, [])];
  return Array.from(
    groupBy(diagnostics, ({ address, message }) => `${address}\n${message}`).values(),
    ([first]) => first,
  );
}

function causesOf(problem: Problem, history: History): string[] {
  const text = textOf(problem);
  const kind = KINDS.find(([pattern]) => pattern.test(text))?.[1];
  if (isAboutInstalling(problem)) {
    const named = /(?:provider|installing) ((?:[\w.:-]+\/){1,2}[\w-]+)/.exec(text)?.[1] ?? "";
    const stored = history.storedSource(named);
    const hint =
      stored &&
      `It is ${stored}, which the state names. If that is the wrong source, give --provider-source.`;
    return [kind, hint ?? history.sourceMismatch(named)].filter((cause) => cause !== undefined);
  }

  const type = problem.address === undefined ? undefined : blockOf(problem.address).split(".").at(-2);
  const words = new Set(text.match(/[\w-]+/g));
  const gone = GONE_TYPE.test(text) ? history.goneTypes().filter(({ type }) => words.has(type)) : [];
  if (gone.length > 0) return gone.map((one) => one.text);
  return [
    ...(kind === undefined ? [] : [kind]),
    ...(type === undefined ? [...words] : [type]).flatMap((word) => history.skippedRules(word)),
  ];
}
