import { expect, it } from "vitest";
import * as z from "zod/mini";
import { entries, layoutOf, list, struct, text } from "../../src/statefile/schema.js";

const inner = struct({ id: text });
const fields = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}`, text]));

it.each(
  Object.entries({
    readonly: z.readonly(inner),
    union: z.union([inner, z.string()]),
    record: z.record(z.string(), inner),
    lazy: z.lazy(() => z.readonly(inner)),
    default: z._default(text, ""),
    pipe: z.pipe(text, z.transform(String)),
    number: z.number(),
    coerced: z.coerce.string(),
    trimmed: z.string().check(z.trim()),
    format: z.email(),
    "plain object": z.object({ id: text }),
    "strict object": z.strictObject(inner.shape),
    "capital in a name": struct({ ID: text }),
    "too many fields": struct(fields(33)),
  }),
)("refuses a schema that the reader can't build for, at any depth: %s", (_, schema) => {
  for (const outer of [schema, struct({ a: schema }), list(schema), entries(schema)]) {
    expect(() => layoutOf(outer)).toThrow(/The reader has no layout/);
  }
});

it("takes as many fields as the reader can tell apart", () => {
  expect(layoutOf(struct(fields(32))).fields).toHaveLength(32);
});
