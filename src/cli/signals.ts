const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let controller: AbortController | undefined;

/** A second signal does no more than the first: wrappers pass signals on, and every step ends in bounded time. */
export function catchSignals(): AbortSignal {
  const own = (controller ??= new AbortController());
  for (const name of SIGNALS) {
    process.on(name, () => {
      own.abort(name);
    });
  }
  return own.signal;
}

/** Ends the process: as a signal that was caught would have, so that a calling shell stops too, or else with the code. */
export async function exit(code: number): Promise<never> {
  if (controller) {
    // A signal that came during the report is heard once the event loop has gone round.
    await new Promise(setImmediate).then(() => new Promise(setImmediate));
    for (const name of SIGNALS) process.removeAllListeners(name);
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason as string);
  }
  // Every write is synchronous, so nothing is cut off, and the process needn't wait for V8's idle work.
  return process.exit(code);
}
