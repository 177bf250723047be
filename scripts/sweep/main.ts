// Finds out what today's providers make of old objects after our upgrade. docs/providers.md has the method.
import { Command, Option } from "commander";
import { sweepMadeUp, type Selection } from "./made-up/sweep.js";
import { sweepRealStates } from "./real-states.js";
import { detailsOf, figuresOf, lapseLines, OUTCOMES } from "./report.js";
import { openRelease, SUBJECTS } from "./subjects.js";

const command = new Command("npm run sweep --")
  .addOption(
    new Option("--provider <names...>", "only these providers").choices(SUBJECTS.map(({ name }) => name)),
  )
  .option("--release <versions...>", "only these old releases; `real` stands for the states in STATE_FOLDERS")
  .option("--type <pattern>", "only the types that this regular expression matches in full")
  .addOption(
    new Option("--list <outcomes...>", "list the types with these outcomes")
      .choices(OUTCOMES)
      .default(["silent", "gone-silent"]),
  )
  .option("--objects", "print each object as a line of JSON: old, upgraded, read, configuration, planned")
  .parse();
const options = command.opts<{
  provider?: string[];
  release?: string[];
  type?: string;
  list: string[];
  objects?: boolean;
}>();

const pattern = new RegExp(`^(${options.type ?? ".*"})$`);
const selection: Selection = {
  hasRelease: (version) => options.release?.includes(version) ?? true,
  hasType: (type) => pattern.test(type),
};

const figures: Record<string, object> = {};
for (const subject of SUBJECTS.filter(({ name }) => options.provider?.includes(name) ?? true)) {
  const today = await openRelease(subject, subject.today, true);
  const madeUp = await sweepMadeUp(subject, today, selection);
  const real = selection.hasRelease("real") ? await sweepRealStates(subject, today, selection) : [];
  await today.stop();
  const rows = { [subject.name]: madeUp, [`${subject.name}, real`]: { verdicts: real, lapses: [] } };
  for (const [row, { verdicts, lapses }] of Object.entries(rows)) {
    if (verdicts.length === 0) continue;
    const lines = options.objects
      ? verdicts.map((one) => JSON.stringify(one))
      : [...detailsOf(verdicts, options.list), ...lapseLines(lapses)];
    for (const line of lines) console.log(line);
    figures[row] = figuresOf({ verdicts, lapses });
    if (lapses.length > 0 || verdicts.some(({ silent }) => silent.length > 0)) process.exitCode = 1;
  }
}
if (Object.keys(figures).length === 0) command.error("No object matches these options.");
if (!options.objects) console.table(figures);
