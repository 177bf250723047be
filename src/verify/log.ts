import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Finished } from "./execute.js";
import { formatProblem, problemsInJson } from "./problems.js";

/** What Terraform printed for one state. It holds values, so it stays in memory unless the state fails. */
export class Log {
  private readonly parts: (string | Buffer)[] = [];

  add(args: readonly string[], { status, stdout, stderr }: Finished): void {
    this.parts.push(`$ ${args.join(" ")}\n`);
    // A plan in JSON shows even the values that are marked as sensitive.
    if (!args.includes("-json")) this.parts.push(stdout);
    else if (args[0] === "plan") this.parts.push(...problemsInJson(stdout).map(formatProblem));
    this.parts.push(stderr, status === 0 ? "\n" : `It ended with ${String(status ?? "a signal")}.\n\n`);
  }

  /** Writes it to a new file that only its owner can read, and gives that file's path. */
  async keep(folder: string): Promise<string> {
    const path = join(folder, `tfstate-upgrade-${randomBytes(6).toString("hex")}.log`);
    await writeFile(path, this.parts, { flag: "wx", mode: 0o600 });
    return path;
  }
}
