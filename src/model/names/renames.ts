import { formatName, type Name } from "./name.js";

export interface Rename {
  readonly from: Name;
  readonly to: Name;
}

/** A set of renames. A module may be called by its old or its new name in any of them. */
export class Renames {
  private readonly byOldName = new Map<string, Name>();
  readonly all: readonly Rename[];

  constructor(renames: readonly Rename[]) {
    // Outer modules come first, so that the modules around each rename can be put in its final names.
    for (const { from, to } of renames.toSorted((a, b) => a.from.modules.length - b.from.modules.length)) {
      this.byOldName.set(formatName(this.inRenamedModules(from)), to);
    }
    this.all = renames.map((rename) => ({
      from: this.inRenamedModules(rename.from),
      to: this.inRenamedModules(rename.to),
    }));
  }

  /** A module path in its final names. */
  path(names: readonly string[]): string[] {
    const path: string[] = [];
    for (const name of names) {
      path.push(
        this.byOldName.get(formatName({ kind: "module", modules: path, parts: [name] }))?.parts[0] ?? name,
      );
    }
    return path;
  }

  /** The name with its modules renamed, but not yet itself. */
  inRenamedModules(name: Name): Name {
    return { ...name, modules: this.path(name.modules) };
  }

  apply(name: Name): Name {
    const moved = this.inRenamedModules(name);
    const to = this.byOldName.get(formatName(moved));
    return to ? this.inRenamedModules(to) : moved;
  }
}
