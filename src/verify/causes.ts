import { lookUp } from "../util/collections.js";
import { blockOf } from "./addresses.js";
import { isUnknown } from "./attributes.js";
import type { Effect } from "./effects.js";
import type { History } from "./history.js";
import type { ModuleConfiguration, Plan, ResourceChange } from "./plan.js";
import { Twins } from "./twins.js";

const MISSING =
  "The provider didn't find the object that the state records: check the account and region, and whether it still exists.";

/** By Terraform's `action_reason`. */
const REASONS: Readonly<Record<string, string>> = {
  delete_because_no_resource_config: "The configuration has no block for it: add one.",
  delete_because_no_module: "The configuration doesn't call its module, or not with this key.",
  delete_because_no_move_target: "A moved block leads to an address that the configuration lacks.",
  delete_because_count_index: "Its index is past the block's count.",
  delete_because_each_key: "Its key is not in the block's for_each.",
  delete_because_wrong_repetition: "The block has gained or lost count or for_each: add a moved block.",
  replace_by_triggers: "Its replace_triggered_by names something that changes.",
};

/** Finds the likely causes of what a plan would do, the most telling first. */
export class Causes {
  private readonly twins: Twins;
  /** The arguments that each block of the configuration sets. */
  private readonly arguments: ReadonlyMap<string, object>;

  constructor(
    plan: Plan,
    effects: readonly Effect[],
    private readonly history: History,
  ) {
    this.twins = new Twins(effects, history);
    this.arguments = new Map(argumentsIn(plan.configuration?.root_module ?? {}, ""));
  }

  of(effect: Effect, attributes: readonly string[]): string[] {
    const { kind, object, isMissing } = effect;
    const { history } = this;
    const move = kind === "create" || kind === "destroy" ? history.moveOf(object.address) : undefined;
    if (move !== undefined) return [move];
    const causes = [
      isMissing ? MISSING : undefined,
      ...history.skippedRules(object.type),
      ...history.adviceFor(object.address, attributes),
      history.sourceMismatch(object.provider_name),
    ].filter((cause) => cause !== undefined);
    if (causes.length > 0) return causes;
    const cause =
      this.twins.explain(effect) ??
      lookUp(REASONS, object.action_reason ?? "") ??
      this.difference(object, attributes);
    return cause === undefined ? [] : [cause];
  }

  private difference(object: ResourceChange, attributes: readonly string[]): string | undefined {
    const names = [...new Set(attributes.map((path) => path.replace(/\..*/, "")))];
    const given = this.arguments.get(blockOf(object.address));
    // A dynamic block isn't among the arguments, so a list that has items says nothing.
    const isUnset = (name: string): boolean => {
      const after = lookUp(object.change.after ?? {}, name);
      return (
        given !== undefined &&
        !Object.hasOwn(given, name) &&
        !(typeof after === "object" && after !== null && Object.keys(after).length > 0)
      );
    };
    const unset = names.filter(isUnset);
    if (unset.length > 0) {
      return `The configuration doesn't set ${unset.join(", ")}, and the provider's default is not what the object has: write out the old value.`;
    }
    if (names.length > 0 && names.every((name) => isUnknown(object, name))) {
      return "The new value is only known after the apply, so this may follow from another change.";
    }
    return undefined;
  }
}

function argumentsIn(
  { resources = [], module_calls: calls = {} }: ModuleConfiguration,
  prefix: string,
): [string, object][] {
  return [
    ...resources.map(({ address, expressions = {} }): [string, object] => [prefix + address, expressions]),
    ...Object.entries(calls).flatMap(([name, { module = {} }]) =>
      argumentsIn(module, `${prefix}module.${name}.`),
    ),
  ];
}
