import { shellQuote } from "../util/text.js";
import type { Executor, Finished } from "./execute.js";
import type { Log } from "./log.js";
import { formatOption, type Option } from "./user-options.js";
import type { WorkingCopy } from "./working-copy.js";

/** These would add options, or have Terraform, a provider or a CI wrapper write values to a file that isn't ours. */
const WITHHELD = /^(TF_CLI_ARGS.*|TF_.*LOG_PATH.*|TF_LOG_SDK_PROTO_DATA_DIR|GITHUB_OUTPUT)$/i;

/** What all the states of a run share. */
export interface Tools {
  readonly program: string;
  readonly execute: Executor;
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
}

export function environmentFor(env: NodeJS.ProcessEnv, temporaryFolder: string): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !WITHHELD.test(name))),
    CHECKPOINT_DISABLE: "1",
    GIT_TERMINAL_PROMPT: "0",
    TF_IN_AUTOMATION: "1",
    TF_INPUT: "0",
    TMPDIR: temporaryFolder,
  };
}

/** Runs Terraform for one state. */
export class Terraform {
  constructor(
    private readonly tools: Tools,
    readonly copy: WorkingCopy,
    readonly workspace: string,
    readonly log: Log,
  ) {}

  async run(
    args: readonly [command: string, ...rest: string[]],
    options: readonly Option[] = [],
    env: NodeJS.ProcessEnv = {},
  ): Promise<Finished> {
    const { program, execute, signal } = this.tools;
    const finished = await execute({
      program,
      args: [...args[0].split(" "), ...args.slice(1)],
      signal,
      cwd: this.copy.folder,
      env: {
        ...this.tools.env,
        ...env,
        PWD: this.copy.folder,
        TF_DATA_DIR: this.copy.dataFolderSetting,
        TF_WORKSPACE: this.workspace,
        // Unlike a command line, the environment doesn't show a `-var` to the machine's other users.
        [`TF_CLI_ARGS_${args[0].replace(" ", "_")}`]: options.map(formatOption).map(shellQuote).join(" "),
      },
    });
    this.log.add(args, finished);
    return finished;
  }
}
