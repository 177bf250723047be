import { spawn } from "node:child_process";
import { once } from "node:events";

export interface Invocation {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
}

export interface Finished {
  /** Null if a signal ended the program. */
  readonly status: number | null;
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

/** Rejects if the program can't be started, or with the signal's reason once the program has ended. */
export type Executor = (invocation: Invocation) => Promise<Finished>;

/** How long Terraform gets to stop its providers. Nothing of the user's is at stake, so it can be short. */
const GRACE_MILLISECONDS = 3000;

export const execute: Executor = async ({ program, args, cwd, env, signal }) => {
  signal.throwIfAborted();
  // In a session of its own, nothing that it starts can prompt on the terminal, and all of it can be ended at once.
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], detached: true });
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
  child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));

  const signalGroup = (name: NodeJS.Signals): void => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, name);
    } catch {
      // The group has ended already, or the system has no groups.
      child.kill(name);
    }
  };
  const kill = (): void => {
    signalGroup("SIGKILL");
    // A program that has left the group may still hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  let timer: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    signalGroup("SIGINT");
    timer = setTimeout(kill, GRACE_MILLISECONDS);
  };
  signal.addEventListener("abort", interrupt);
  process.prependListener("exit", kill);
  try {
    const [status] = (await once(child, "close")) as [number | null];
    if (signal.aborted) kill();
    signal.throwIfAborted();
    return { status, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr) };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", interrupt);
    process.off("exit", kill);
  }
};
