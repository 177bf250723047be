import { flag } from "../options/spelling.js";
import { parseSource } from "../model/address/source.js";
import { rulesFor } from "../providers/knowledge.js";
import { blockOf, withoutValues } from "./addresses.js";
import type { Effect } from "./effects.js";
import type { History } from "./history.js";
import type { ResourceChange } from "./plan.js";

const MOST_NAMED = 3;

/** Pairs the blocks that a plan destroys with those that it creates, which are often the same under a new name. */
export class Twins {
  /** The blocks, by the action and by something that a twin would share. */
  private readonly blocks = new Map<string, Set<string>>();

  constructor(
    effects: readonly Effect[],
    private readonly history: History,
  ) {
    for (const { kind, object } of effects.filter(mayHaveTwin)) {
      for (const key of likenesses(object).map((likeness) => `${kind} ${likeness}`)) {
        this.blocks.set(key, (this.blocks.get(key) ?? new Set<string>()).add(nameOf(object)));
      }
    }
  }

  explain(effect: Effect): string | undefined {
    if (!mayHaveTwin(effect)) return undefined;
    const { kind, object } = effect;
    const opposite = kind === "create" ? "destroy" : "create";
    const twins = likenesses(object)
      .map((likeness) => this.blocks.get(`${opposite} ${likeness}`))
      .find(Boolean);
    const [twin, ...others] = firstOf(twins ?? [], MOST_NAMED);
    if (twin === undefined || twins?.has(nameOf(object))) {
      return kind === "destroy" ? this.retyping(object) : undefined;
    }
    if (others.length > 0) {
      return `A block may have been renamed, as the plan would also ${opposite} ${[twin, ...others].join(", ")}. If so, add a moved block, or --rename.`;
    }
    const [from, to] = kind === "create" ? [twin, nameOf(object)] : [nameOf(object), twin];
    const stored = this.history.nameInInput(from);
    // A rename changes the last name alone.
    const canRename = stored !== undefined && scopeOf(stored) === scopeOf(to);
    const orRename = canRename ? `, or use ${flag("--rename", `${stored}=${to}`)}` : "";
    return `${from} seems to have been renamed to ${to}. If so, add a moved block${orRename}.`;
  }

  /** A rule leads from the object's type to one that the plan creates. */
  private retyping({ type, provider_name: provider }: ResourceChange): string | undefined {
    const successor = rulesFor(parseSource(provider) ?? "", type)
      .flatMap(({ retype }) => retype?.type ?? [])
      .find((other) => this.blocks.has(`create ${other}`));
    return (
      successor &&
      `The configuration seems to have moved to ${successor}: add ${flag("--retype", `${type}=${successor}`)}.`
    );
  }
}

/** An object that only falls outside its block's `count` or `for_each` has not been renamed. */
function mayHaveTwin({ kind, object, isMissing }: Effect): boolean {
  if (kind === "create") return !isMissing;
  return kind === "destroy" && !/count_index|each_key|wrong_repetition/.test(object.action_reason ?? "");
}

function nameOf({ address }: ResourceChange): string {
  return blockOf(withoutValues(address));
}

/** The modules and the type of a block. */
function scopeOf(block: string): string {
  return block.slice(0, block.lastIndexOf("."));
}

/** From the surest sign to the weakest: the type and name, the type and module, the type alone. */
function likenesses(object: ResourceChange): string[] {
  const { type, name } = object;
  return [`*.${type}.${name}`, `${nameOf(object).slice(0, -name.length)}*`, type];
}

/** A plan may have thousands of blocks of one type, and each of them asks, so the set is not copied. */
function firstOf(names: Iterable<string>, count: number): string[] {
  const taken: string[] = [];
  for (const name of names) if (taken.push(name) === count) break;
  return taken;
}
