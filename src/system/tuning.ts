/** Below this, a run ends before the optimizing compiler starts. */
const WORTH_TUNING_BYTES = 512 * 1024;

/** The last that was tried. V8 complains on standard error about a flag that it no longer has. */
const LAST_NODE_WITH_THE_FLAGS = 24;

/**
 * V8 is tuned for servers, and this process lives for a fraction of a second. With less inlining, optimized code
 * arrives sooner; with faster growth, a heap that only fills up is collected less often. Neither changes a result,
 * and together they save up to a quarter of the time on 10 MB.
 */
export function tuneEngineFor(inputBytes: number): void {
  if (inputBytes < WORTH_TUNING_BYTES || parseInt(process.versions.node) > LAST_NODE_WITH_THE_FLAGS) return;
  process
    .getBuiltinModule("node:v8")
    .setFlagsFromString("--max-inlined-bytecode-size-cumulative=150 --semi-space-growth-factor=8");
}
