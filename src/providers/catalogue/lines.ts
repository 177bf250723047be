// A generated file is one text: a heading, then a line of JSON for each type. So nothing is built at start-up,
// and only the lines of the types in a state are ever parsed.
import type { AttributeTypes, ValueType } from "../../model/attributes/types.js";
import { memoize, NONE } from "../../util/collections.js";
import { sortedByKey } from "../../util/order.js";
import type { ArgumentChange, ProviderCatalogue, Removal, Shape } from "./catalogue.js";

type ChangeDetails = Omit<ArgumentChange, "kind" | "path" | "since">;

export interface Heading {
  readonly latest: string;
  /** For a small provider, all the resource types of that release. */
  readonly types?: readonly string[];
}

export interface Line {
  readonly framework?: string;
  readonly gone?: readonly [removedIn: string, lastIn: string];
  /** Each holds only the attributes that differ from the shape before it, with null for one that is gone. */
  readonly shapes?: readonly (readonly [
    since: string,
    schemaVersion: number,
    differences: Readonly<Record<string, ValueType | null>>,
  ])[];
  readonly changes?: readonly (readonly [
    kind: ArgumentChange["kind"],
    path: string,
    since: string,
    details?: ChangeDetails,
  ])[];
}

interface TypeFacts {
  readonly framework?: string;
  readonly removal?: Removal;
  readonly shapes: readonly Shape[];
  readonly changes: readonly ArgumentChange[];
}

const NO_FACTS: TypeFacts = { shapes: NONE, changes: NONE };

export function readLines(text: string): ProviderCatalogue {
  const [heading = "{}", ...lines] = text.split("\n");
  const { latest, types } = JSON.parse(heading) as Heading;
  const lineByType = new Map(lines.map((line) => [line.slice(0, line.indexOf(" ")), line]));
  const parsed = memoize((type: string) => parseLine(lineByType.get(type)?.slice(type.length) ?? ""));
  const factsOf = (type: string): TypeFacts => (lineByType.has(type) ? parsed(type) : NO_FACTS);
  return {
    latest,
    frameworkSince: (type) => factsOf(type).framework,
    shapes: (type) => factsOf(type).shapes,
    lacks: (type) => types?.includes(type) === false,
    removal: (type) => factsOf(type).removal,
    argumentChanges: (type) => factsOf(type).changes,
  };
}

function parseLine(json: string): TypeFacts {
  const { framework, gone, shapes = [], changes = [] } = JSON.parse(json) as Line;
  let attributes: AttributeTypes = {};
  return {
    framework,
    removal: gone && { removedIn: gone[0], lastIn: gone[1] },
    shapes: shapes.map(([since, schemaVersion, differences]) => {
      const all = sortedByKey(Object.entries({ ...attributes, ...differences }));
      attributes = Object.fromEntries(all.filter((entry): entry is [string, ValueType] => entry[1] !== null));
      return { since, schemaVersion, attributes };
    }),
    changes: changes.map(([kind, path, since, details]) => ({ kind, path, since, ...details })),
  };
}
