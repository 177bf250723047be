import { run } from "../../src/cli/run.js";

/** Runs the command in this process, which is many times quicker than starting it. Paths must be absolute. */
export async function runHere(args, signal = new AbortController().signal) {
  let written = "";
  const channel = { isTerminal: false, write: (text) => void (written += text) };
  const io = {
    inputIsTerminal: () => false,
    out: channel,
    err: channel,
    catchSignals: () => signal,
    colours: undefined,
  };
  const status = await run(["--report", "json", ...args], io);
  return { status, ...digest(written) };
}

/** A JSON report, with the statuses of its states and the codes and messages of all its errors. */
export function digest(json) {
  const report = JSON.parse(json);
  const errors = [...report.files, report]
    .flatMap(({ diagnostics }) => diagnostics)
    .filter(({ severity }) => severity === "error");
  return {
    files: report.files,
    statuses: report.files.map(({ status }) => status),
    errors: errors.map(({ code }) => code),
    said: errors.map(({ message }) => message).join("\n"),
  };
}
