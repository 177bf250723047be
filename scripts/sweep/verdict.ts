import type { Diagnostic, UpgradeSuccess } from "../../src/index.js";
import { examine, valuesOf, type Examination, type Trouble } from "./examine.js";
import { unlistedArguments, type Lapse } from "./lapses.js";
import type { Instance, Provider } from "./plugin/provider.js";
import { argumentsOf, portConfiguration } from "./port.js";
import { alertsFor, type StateObject } from "./states.js";
import type { Subject } from "./subject.js";
import type { Value, Values } from "./values.js";

/** What became of one object. */
export interface Verdict extends Examination {
  readonly type: string;
  /** The old release, or the file of a real state. */
  readonly origin: string;
  /** Which of the type's objects it is. */
  readonly label: string;
  /** The troubles of which our upgrade said nothing. */
  readonly silent: readonly Trouble[];
  /** Whether all trouble ends once the configuration names the old defaults that the checklist lists. */
  readonly isMendedByChecklist?: boolean;
  readonly lapses?: readonly Lapse[];
  readonly old?: Instance;
  readonly upgraded?: Instance;
}

export type PlacedLapse = Lapse & Pick<Verdict, "type" | "origin" | "label">;

export interface Findings {
  readonly verdicts: readonly Verdict[];
  readonly lapses: readonly PlacedLapse[];
}

export interface Case {
  readonly origin: string;
  readonly label: string;
  readonly old: Instance;
  /** What the user wrote for the old provider, where that is known. */
  readonly configuration?: Values;
  readonly oldDefaults?: ReadonlyMap<string, Value>;
  readonly upgraded: StateObject;
  readonly result: UpgradeSuccess;
}

export function porter(subject: Subject, today: Provider, type: string, old: Instance, written?: Values) {
  return (read: Values, advised?: readonly string[]): Values => {
    const { fields } = today.typeSchema(type);
    const values = valuesOf(old);
    return portConfiguration(written ?? argumentsOf(values, fields), {
      subject,
      type,
      fields,
      old: values,
      read,
      advised,
    });
  };
}

export async function judge(subject: Subject, today: Provider, one: Case): Promise<Verdict> {
  const { origin, label, old, result } = one;
  const { type, address, instance: upgraded } = one.upgraded;
  const configure = porter(subject, today, type, old, one.configuration);
  const found = await examine(today, { type, old, upgraded, configure });
  const unknown = one.configuration ? [] : (subject.types[type]?.hashed ?? []);
  const troubles = found.troubles.filter(
    ({ harm, detail }) => harm !== "replaced" || !unknown.includes(detail),
  );
  const examination = { ...found, troubles };
  const alerts = alertsFor(result.diagnostics, address, type);
  const silent = examination.troubles.filter((trouble) => !alerts.some((alert) => foretells(alert, trouble)));

  const todo = result.todo.filter(({ addresses }) => addresses.includes(address));
  const advised = todo.flatMap(({ kind, argument }) => (kind === "keep-old-default" ? (argument ?? []) : []));
  const second =
    examination.troubles.length > 0 && advised.length > 0
      ? await examine(today, { type, old, upgraded, configure: (read) => configure(read, advised) })
      : undefined;
  const isMendedByChecklist = second?.troubles.length === 0 && !second.inconclusive;
  const fields = today.schema.types[type]?.fields;
  const lapses =
    fields &&
    one.configuration &&
    one.oldDefaults &&
    unlistedArguments(one.configuration, one.oldDefaults, fields, todo);
  return { ...examination, type, origin, label, old, upgraded, silent, isMendedByChecklist, lapses };
}

/** A warning about one argument doesn't cover trouble with another. */
export function foretells({ code, message }: Diagnostic, { harm, detail }: Trouble): boolean {
  if (harm === "gone") return code === "resource-type-gone";
  if (code === "rule-cannot-repair" || code === "rule-needs-configuration") return true;
  const names = message.match(/(?<=`)[\w.]+(?=`)/g) ?? [];
  const isAbout = (name: string): boolean =>
    harm === "error"
      ? detail.includes(name)
      : `${detail}.`.startsWith(`${name}.`) || name.startsWith(`${detail}.`);
  return code === "configuration-must-change" && names.some(isAbout);
}
