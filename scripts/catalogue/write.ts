import { writeFileSync } from "node:fs";
import stringify from "fast-json-stable-stringify";
import type { ArgumentChange, Removal, Shape } from "../../src/providers/catalogue/catalogue.js";
import type { Heading, Line } from "../../src/providers/catalogue/lines.js";

export interface Facts {
  readonly frameworkSince?: string | undefined;
  readonly removal?: Removal | undefined;
  readonly shapes?: readonly Shape[];
  readonly changes?: readonly ArgumentChange[];
}

function lineOf({ frameworkSince, removal, shapes = [], changes = [] }: Facts): Line {
  const differences = shapes.map(({ since, schemaVersion, attributes }, at) => {
    const before = shapes[at - 1]?.attributes ?? {};
    const changed = Object.keys({ ...before, ...attributes })
      .filter((name) => stringify(before[name]) !== stringify(attributes[name]))
      .map((name) => [name, attributes[name] ?? null]);
    return [since, schemaVersion, Object.fromEntries(changed)] as const;
  });
  const rows = changes.map(({ kind, path, since, ...rest }) =>
    Object.keys(rest).length > 0 ? ([kind, path, since, rest] as const) : ([kind, path, since] as const),
  );
  return {
    framework: frameworkSince,
    gone: removal && [removal.removedIn, removal.lastIn],
    shapes: differences.length > 0 ? differences : undefined,
    changes: rows.length > 0 ? rows : undefined,
  };
}

type FactsByType = ReadonlyMap<string, Facts>;

/** With a base, the text has only the lines that differ, and is read after the base's text. */
export function writeCatalogue(
  name: string,
  heading: Heading | undefined,
  facts: FactsByType,
  base?: FactsByType,
): void {
  const json = (from: FactsByType | undefined, type: string): string =>
    stringify(lineOf(from?.get(type) ?? {}));
  const lines = [...facts.keys()]
    .sort()
    .filter((type) => json(facts, type) !== json(base, type))
    .map((type) => `${type} ${json(facts, type)}`);
  const text = [heading ? stringify(heading) : "", ...lines].join("\n").replace(/\\|`|\$\{/g, "\\$&");
  writeFileSync(
    new URL(`../../src/providers/catalogue/generated/${name}.ts`, import.meta.url),
    `// \`npm run catalogue\` writes this file. ../lines.ts reads it.\nexport default (): string => \`${text}\`;\n`,
  );
}
