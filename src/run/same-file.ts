import { fstatSync, statSync, type BigIntStats } from "node:fs";
import { diagnose } from "../diagnostics/diagnostic.js";
import { STANDARD_STREAM } from "../stores/file/read.js";
import { STANDARD_OUTPUT } from "../stores/streams/store.js";
import { isSameFile, STDIN, STDOUT } from "../system/descriptors.js";
import { ifExists, Refusal, writing } from "../system/errors.js";

/** Refuses an output that is the input under any name. Either may be a standard stream. */
export function checkNotInput(input: string, output: string): void {
  const place = output === STANDARD_STREAM ? STANDARD_OUTPUT : output;
  writing(place, () => {
    const stats = statsOf(output, STDOUT);
    if (stats?.isFile() && isSameFile(stats, statsOf(input, STDIN))) {
      throw new Refusal(diagnose("output-is-input", place));
    }
  });
}

function statsOf(path: string, stream: number): BigIntStats | undefined {
  return path === STANDARD_STREAM
    ? fstatSync(stream, { bigint: true })
    : ifExists(() => statSync(path, { bigint: true }));
}
