import type { Diagnostic, UpgradeSuccess } from "../../src/index.js";
import { examine, valuesOf, type Examination, type Trouble } from "./examine.js";
import type { Instance, Provider } from "./plugin/provider.js";
import { argumentsOf, portConfiguration } from "./port.js";
import { alertsFor, type StateObject } from "./states.js";
import type { Subject } from "./subject.js";
import type { Values } from "./values.js";

/** What became of one object. */
export interface Verdict extends Examination {
  readonly type: string;
  /** The old release, or the file of a real state. */
  readonly origin: string;
  /** Which of the type's objects it is. */
  readonly label: string;
  /** The troubles of which our upgrade said nothing. */
  readonly silent: readonly Trouble[];
  readonly old?: Instance;
  readonly upgraded?: Instance;
}

export interface Case {
  readonly origin: string;
  readonly label: string;
  readonly old: Instance;
  /** What the user wrote for the old provider, where that is known. */
  readonly configuration?: Values;
  readonly upgraded: StateObject;
  readonly result: UpgradeSuccess;
}

export function porter(subject: Subject, today: Provider, type: string, old: Instance, written?: Values) {
  return (read: Values): Values => {
    const { fields } = today.typeSchema(type);
    const values = valuesOf(old);
    return portConfiguration(written ?? argumentsOf(values, fields), {
      subject,
      type,
      fields,
      old: values,
      read,
    });
  };
}

export async function judge(subject: Subject, today: Provider, one: Case): Promise<Verdict> {
  const { origin, label, old, result } = one;
  const { type, address, instance: upgraded } = one.upgraded;
  const configure = porter(subject, today, type, old, one.configuration);
  const examination = await examine(today, { type, old, upgraded, configure });
  const alerts = alertsFor(result.diagnostics, address, type);
  const silent = examination.troubles.filter((trouble) => !alerts.some((alert) => foretells(alert, trouble)));
  return { ...examination, type, origin, label, old, upgraded, silent };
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
