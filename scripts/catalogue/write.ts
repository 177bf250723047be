import { writeFileSync } from "node:fs";
import stringify from "fast-json-stable-stringify";
import type { ArgumentChange, Removal, Shape } from "../../src/providers/catalogue/catalogue.js";
import type { Line } from "../../src/providers/catalogue/lines.js";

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

export function writeCatalogue(name: string, latest: string, facts: ReadonlyMap<string, Facts>): void {
  const lines = [...facts.keys()]
    .sort()
    .map((type) => `${type} ${stringify(lineOf(facts.get(type) ?? {}))}`)
    .filter((line) => !line.endsWith(" {}"));
  const text = [latest, ...lines].join("\n").replace(/\\|`|\$\{/g, "\\$&");
  writeFileSync(
    new URL(`../../src/providers/catalogue/generated/${name}.ts`, import.meta.url),
    `// \`npm run catalogue\` writes this file. ../lines.ts reads it.\nexport default (): string => \`${text}\`;\n`,
  );
}
