import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import { withoutValues } from "./addresses.js";
import { forcingAttributes, updatedAttributes, type TypeFinder } from "./attributes.js";
import { Causes } from "./causes.js";
import { effectsOf, type Effect } from "./effects.js";
import type { History } from "./history.js";
import type { Plan } from "./plan.js";

/** Everything that a plan would do, by name. */
export function findingsOf(plan: Plan, history: History, typesOf: TypeFinder): Diagnostic[] {
  const effects = effectsOf(plan);
  const causes = new Causes(plan, effects, history);
  const describe = (effect: Effect): Diagnostic => {
    const { kind, object } = effect;
    const address = withoutValues(object.address);
    switch (kind) {
      case "replace": {
        const attributes = forcingAttributes(object, typesOf(object));
        return diagnose("verify-replace", address, attributes, causes.of(effect, attributes));
      }
      case "create":
      case "destroy":
        return diagnose(`verify-${kind}`, address, causes.of(effect, []));
      case "forget":
        return diagnose("verify-forget", address, []);
      case "lost":
        return diagnose("verify-forget", address, causes.of(effect, []));
      case "update":
        return diagnose("verify-update", address, updatedAttributes(object));
      case "tainted":
      case "deposed":
        return diagnose("verify-expected", address, kind);
      case "unknown":
        return diagnose("verify-unreadable-plan", address);
    }
  };
  const outputs = Object.entries(plan.output_changes)
    .filter(([, { actions }]) => !actions.includes("no-op"))
    .map(([name, { actions }]) => {
      const verb = actions.includes("create") ? "add" : actions.includes("delete") ? "remove" : "change";
      return diagnose("verify-output", `output.${name}`, verb);
    });
  return [...effects.map(describe), ...outputs];
}
