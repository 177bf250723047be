import { AttributeView } from "../../../model/attributes/view.js";
import type { Resource } from "../../../model/state.js";
import type { StoredObject } from "../../../providers/rule.js";
import { groupBy, memoize } from "../../../util/collections.js";

/** Lets a rule look up other objects. It indexes an attribute of a type when a rule first asks for it. */
export function createFinder(...groups: (readonly Resource[])[]): StoredObject["stateFind"] {
  const indexOf = memoize((type: string) =>
    memoize((attribute: string) => {
      const objects = groups
        .flat()
        .flatMap((resource) =>
          resource.type === type ? resource.instances.map((one) => AttributeView.of(one)) : [],
        );
      const byText = groupBy(objects, (object) => object.text(attribute).toLowerCase());
      const idOf = (object: AttributeView): string => object.text("id").toLowerCase();
      return new Map(
        Array.from(byText, ([text, same]) => [
          text,
          same.every((one) => idOf(one) === idOf(same[0])) ? same[0] : undefined,
        ]),
      );
    }),
  );
  return (type, attribute, text) =>
    text === "" ? undefined : indexOf(type)(attribute).get(text.toLowerCase());
}
