import { mapChanged, withField } from "../../util/collections.js";
import { formatName, type Name } from "./name.js";

export interface Rename {
  readonly from: Name;
  readonly to: Name;
}

/** The renames in one module, so that following a path takes a step for each level. */
interface Level {
  /** By the old name, without its modules. */
  readonly renamed: Map<string, Name>;
  /** By the final name. */
  readonly inner: Map<string, Level>;
}

const newLevel = (): Level => ({ renamed: new Map(), inner: new Map() });
const localKey = (kind: Name["kind"], parts: readonly string[]): string =>
  formatName({ kind, modules: [], parts });

/** A set of renames. A module may be called by its old or its new name in any of them. */
export class Renames {
  private readonly root = newLevel();
  readonly all: readonly Rename[];

  constructor(renames: readonly Rename[]) {
    // Outer modules come first, so that the modules around each rename can be put in its final names.
    for (const { from, to } of renames.toSorted((a, b) => a.from.modules.length - b.from.modules.length)) {
      let level = this.root;
      for (const name of this.path(from.modules)) {
        const inner = level.inner.get(name) ?? newLevel();
        level.inner.set(name, inner);
        level = inner;
      }
      level.renamed.set(localKey(from.kind, from.parts), to);
    }
    this.all = renames.map((rename) => ({
      from: this.inRenamedModules(rename.from),
      to: this.inRenamedModules(rename.to),
    }));
  }

  /** A module path in its final names. */
  path(names: readonly string[]): readonly string[] {
    return this.follow(names).path;
  }

  /** The name with its modules renamed, but not yet itself. */
  inRenamedModules(name: Name): Name {
    return withField(name, "modules", this.path(name.modules));
  }

  /** Gives the new name of what lies in one module, or nothing where a rename doesn't name it. */
  within(modules: readonly string[]): (name: Pick<Name, "kind" | "parts">) => Name | undefined {
    const { level } = this.follow(modules);
    return ({ kind, parts }) => level?.renamed.get(localKey(kind, parts));
  }

  apply(name: Name): Name {
    return this.inRenamedModules(this.within(name.modules)(name) ?? name);
  }

  private follow(names: readonly string[]): { path: readonly string[]; level: Level | undefined } {
    let level: Level | undefined = this.root;
    const path = mapChanged(names, (name) => {
      const renamed = level?.renamed.size ? level.renamed.get(localKey("module", [name])) : undefined;
      const final = renamed?.parts[0] ?? name;
      level = level?.inner.get(final);
      return final;
    });
    return { path, level };
  }
}
