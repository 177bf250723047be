import type { Plan } from "./plan.js";

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/**
 * In the copy, `path.cwd` and `abspath` give longer paths than in the user's folder, and the plan takes that for a change.
 * This gives the state with the longer paths in it: a string is replaced only where the plan asks for that very string
 * with `mirror` before its paths. Nothing, if there is none.
 */
export function relocate(state: Buffer | string, plan: Plan, mirror: string): string | undefined {
  const wanted = new Map<string, string>();
  const collect = (value: unknown): void => {
    if (typeof value === "string") {
      if (value.includes(mirror)) wanted.set(value.replaceAll(mirror, ""), value);
    } else if (typeof value === "object" && value !== null) {
      for (const entry of Object.entries(value)) entry.forEach(collect);
    }
  };
  for (const { index, change } of plan.resource_changes) {
    if (!change.actions.includes("no-op")) collect([index, change.after]);
  }
  for (const { actions, after } of Object.values(plan.output_changes)) {
    if (!actions.includes("no-op")) collect(after);
  }
  if (wanted.size === 0) return undefined;

  const text = state.toString();
  const relocated = text.replace(JSON_STRING, (literal) => {
    const replacement = wanted.get(JSON.parse(literal) as string);
    return replacement === undefined ? literal : JSON.stringify(replacement);
  });
  return relocated === text ? undefined : relocated;
}
