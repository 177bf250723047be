import { findingsOf } from "../../src/verify/findings.js";
import { History } from "../../src/verify/history.js";
import { parsePlan } from "../../src/verify/plan.js";

export const SECRET = "hunter2";
export const NO_HISTORY = { changes: [], diagnostics: [], todo: [], skippedRules: [], allowances: [] };

/** One entry of a plan's `resource_changes`. */
export function planned(address, actions, change = {}, fields = {}) {
  const [type, name] = address
    .replace(/\[.*?\]/g, "")
    .split(".")
    .slice(-2);
  const provider = `registry.terraform.io/hashicorp/${type.split("_")[0]}`;
  return {
    address,
    mode: "managed",
    type,
    name,
    provider_name: provider,
    change: { actions: actions.split(","), ...change },
    ...fields,
  };
}

export const planText = (changes = [], fields = {}) =>
  JSON.stringify({ format_version: "1.2", planned_values: {}, resource_changes: changes, ...fields });

export const historyOf = (upgrade = {}, state = "") =>
  new History({ ...NO_HISTORY, ...upgrade }, Buffer.from(state));

export const findings = (changes, { fields, history = historyOf(), types } = {}) =>
  findingsOf(parsePlan(planText(changes, fields)), history, () => types);
