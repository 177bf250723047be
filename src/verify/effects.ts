import type { Plan, ResourceChange } from "./plan.js";

/** What a plan means for one managed object. */
export interface Effect {
  readonly kind:
    "create" | "replace" | "destroy" | "forget" | "lost" | "update" | "tainted" | "deposed" | "unknown";
  readonly object: ResourceChange;
  /** Whether the refresh didn't find the object that the state has. */
  readonly isMissing: boolean;
}

export function effectsOf(plan: Plan): Effect[] {
  const isManaged = ({ mode }: ResourceChange): boolean => mode === "managed";
  const missing = new Map(
    plan.resource_drift
      .filter((drift) => isManaged(drift) && !drift.deposed && drift.change.actions.includes("delete"))
      .map((drift) => [drift.address, drift]),
  );
  const effects: Effect[] = [];
  for (const object of plan.resource_changes.filter(isManaged)) {
    const kind = kindOf(object);
    if (kind) effects.push({ kind, object, isMissing: !object.deposed && missing.delete(object.address) });
  }
  // The rest drop out of the state, though the plan has no action for them.
  for (const object of missing.values()) effects.push({ kind: "lost", object, isMissing: true });
  return effects;
}

function kindOf({ change, deposed, action_reason: reason }: ResourceChange): Effect["kind"] | undefined {
  switch (change.actions.toSorted().join()) {
    case "no-op":
      return undefined;
    case "update":
      return "update";
    case "create":
      return "create";
    case "delete":
      return deposed ? "deposed" : "destroy";
    case "create,delete":
      return reason === "replace_because_tainted" ? "tainted" : "replace";
    case "forget":
    case "create,forget":
      return "forget";
    default:
      return "unknown";
  }
}
