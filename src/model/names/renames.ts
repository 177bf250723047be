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
    // Outer modules come first, so that the scope of each rename can be put in its final names.
    for (const { from, to } of renames.toSorted((a, b) => a.from.scope.length - b.from.scope.length)) {
      this.byOldName.set(formatName(this.rescope(from)), to);
    }
    this.all = renames.map((rename) => ({ from: this.rescope(rename.from), to: this.rescope(rename.to) }));
  }

  /** A module path in its final names. */
  path(names: readonly string[]): string[] {
    const path: string[] = [];
    for (const name of names) {
      path.push(
        this.byOldName.get(formatName({ kind: "module", scope: path, parts: [name] }))?.parts[0] ?? name,
      );
    }
    return path;
  }

  /** The name with its modules renamed, but not yet itself. */
  rescope(name: Name): Name {
    return { ...name, scope: this.path(name.scope) };
  }

  apply(name: Name): Name {
    const rescoped = this.rescope(name);
    const to = this.byOldName.get(formatName(rescoped));
    return to ? this.rescope(to) : rescoped;
  }
}
