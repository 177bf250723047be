type Children = Map<string, Children>;

/** A set of module paths, with all the paths above them. Adding one takes a step for each level. */
export class ModuleTree {
  private readonly root: Children = new Map();

  /** Says how many of the path's levels were there already. */
  add(path: readonly string[]): number {
    let children = this.root;
    let known = 0;
    path.forEach((name, depth) => {
      let next = children.get(name);
      if (next) known = depth + 1;
      else children.set(name, (next = new Map<string, Children>()));
      children = next;
    });
    return known;
  }
}
