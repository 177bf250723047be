import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import { asRefusal, Refusal, refusing } from "../system/errors.js";
import type { Candidate } from "./candidate.js";
import { findRootModule } from "./configuration.js";
import { execute, type Executor } from "./execute.js";
import { Log } from "./log.js";
import { findProgram } from "./program.js";
import { environmentFor, Terraform, type Tools } from "./terraform.js";
import { runTrial } from "./trial.js";
import { readUserOptions, type UserOptions } from "./user-options.js";
import { WorkingCopy } from "./working-copy.js";

export interface VerifierOptions {
  /** A path, or a name on the PATH. The default is `terraform`, then `tofu`. */
  readonly program?: string | undefined;
  readonly env?: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
  /** Hears what is being done for a state, in a few printable words. */
  readonly onProgress?: (name: string, activity: string) => void;
  readonly executor?: Executor;
}

/** Finds the program, and rejects with a `Refusal` if there is none or if its settings can't be read. */
export async function openVerifier(options: VerifierOptions): Promise<Verifier> {
  const { signal, executor = execute, onProgress = () => undefined } = options;
  const userOptions = readUserOptions(options.env ?? process.env);
  const scratch = refusing(cannotPrepare, () =>
    mkdtempSync(join(realpathSync(tmpdir()), "tfstate-upgrade-")),
  );
  const remove = (): void => {
    process.off("exit", remove);
    rmSync(scratch, { force: true, recursive: true, maxRetries: 3 });
  };
  process.on("exit", remove);
  try {
    const env = environmentFor(options.env ?? process.env, scratch);
    const program = await findProgram(options.program, (name) =>
      executor({ program: name, args: ["version"], cwd: scratch, env, signal }),
    );
    return new Verifier(
      { program, execute: executor, env, signal },
      userOptions,
      scratch,
      remove,
      onProgress,
    );
  } catch (error) {
    remove();
    throw error;
  }
}

/** Plans the states of one run, one at a time: a cloud's provider takes much memory, and a cache can't be shared. */
export class Verifier {
  private queue: Promise<unknown> = Promise.resolve();
  private copy: WorkingCopy | undefined;

  constructor(
    private readonly tools: Tools,
    private readonly options: UserOptions,
    /** The private folder that holds all that is temporary. */
    private readonly scratch: string,
    private readonly remove: () => void,
    private readonly onProgress: (name: string, activity: string) => void,
  ) {}

  /** Calls may overlap. One rejects only with the reason of the signal, once its programs have ended. */
  verify(candidate: Candidate): Promise<Diagnostic[]> {
    const result = this.queue.then(() => this.verifyNow(candidate)).catch(explainError);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Removes everything temporary. */
  async close(): Promise<void> {
    await this.queue;
    this.remove();
  }

  private async verifyNow(candidate: Candidate): Promise<Diagnostic[]> {
    const { tools, options, scratch } = this;
    tools.signal.throwIfAborted();
    const onProgress = (activity: string): void => {
      this.onProgress(candidate.name, activity);
    };
    onProgress("copying the configuration");
    const copy = await this.copyOf(candidate.folder);
    const log = new Log();
    const terraform = new Terraform(
      tools,
      copy,
      candidate.workspace ?? (await copy.selectedWorkspace()),
      log,
    );
    const providerCache = join(scratch, "providers");
    const diagnostics = [
      ...options.ignored.map((name) => diagnose("verify-option-ignored", `-${name}`)),
      ...(await runTrial({ candidate, terraform, options, providerCache, onProgress })),
    ];
    if (diagnostics.every(({ severity }) => severity !== "error")) return diagnostics;
    return [...diagnostics, diagnose("verify-log", "", await log.keep(dirname(scratch)))];
  }

  /** The workspaces of one folder come in a row, and share its copy and the modules that were installed there. */
  private async copyOf(folder: string): Promise<WorkingCopy> {
    const module = await findRootModule(folder);
    if (this.copy?.original.folder === module.folder) return this.copy;
    this.copy = undefined;
    const copy = new WorkingCopy(this.scratch, module, this.tools.env, this.tools.signal);
    await copy.create();
    return (this.copy = copy);
  }
}

function cannotPrepare(cause: string): Diagnostic {
  return diagnose("verify-cannot-prepare", "", cause);
}

function explainError(error: unknown): Diagnostic[] {
  const refusal = asRefusal(error, cannotPrepare);
  if (refusal instanceof Refusal) return [refusal.diagnostic];
  throw error;
}
