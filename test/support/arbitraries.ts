import fc from "fast-check";

/** A fixed seed for the tests. `FUZZ=50` runs fifty times as many cases, from a new seed that a failure prints. */
export function runs(count) {
  const factor = Number(process.env.FUZZ ?? 0);
  const seed = process.env.SEED ? Number(process.env.SEED) : factor ? Date.now() % 2 ** 31 : 20_110;
  return { numRuns: count * (factor || 1), seed };
}

export const textFrom = (pieces, maxLength = 6) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });

export const awkwardText = fc.oneof(
  textFrom([...'ab01 .#%<>&"\\/\n\t\r\b\f\u0000\u001b\u007f\u2028\u2029é€ｘ', "𝒳", "e\u0301"]),
  fc.constantFrom("__proto__", "constructor", "toJSON", "10", "2", "id", "x".repeat(200)),
);

const dictionary = (key, value, maxLength = 4) =>
  fc.uniqueArray(fc.tuple(key, value), { selector: ([name]) => name, maxLength }).map(Object.fromEntries);
const orMissing = (value) => fc.oneof({ weight: 5, arbitrary: value }, fc.constantFrom(undefined, null));

const identifier = fc.constantFrom("a", "b", "B", "web_1", "_x", "x-y", "größe");
const number = fc.oneof(
  fc.integer(),
  fc.double({ min: -1e15, max: 1e15, noNaN: true }),
  fc.constantFrom(1e21, 1e-7, 1.5e300),
);

function jsonValue(text, key) {
  return fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      number,
      fc.boolean(),
      fc.constant(null),
      fc.array(tie("value"), { maxLength: 3 }),
      dictionary(key, tie("value"), 3),
    ),
  })).value;
}

const flatKey = fc.oneof(
  awkwardText,
  fc
    .array(fc.constantFrom("tags", "0", "1", "-1", "k", "#", "%", ""), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join(".")),
);

export const dependency = fc
  .array(
    fc.constantFrom(
      "aws_eip",
      "aws_vpc",
      "a",
      "b",
      "data",
      "module",
      "var",
      "local",
      "self",
      "*",
      "0",
      "+1",
      "1st",
      "id",
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((parts) => parts.join("."));

/** Legacy states that both we and Terraform convert. `text` makes their values. */
export function legacyState({ text = awkwardText, dependencies = dependency } = {}) {
  // Terraform fails on some output keys that Unicode's composed form would change.
  const plainKey = awkwardText.map((key) => key.normalize("NFC"));
  const anyValue = jsonValue(text, plainKey);

  return fc.constantFrom(1, 2, 3).chain((version) => {
    const schemaVersion =
      version === 1 ? fc.constantFrom("1", "x") : fc.constantFrom("1", "007", "x", "-1", 2, 2.5, true);
    const object = fc.record({
      id: orMissing(text),
      attributes: orMissing(dictionary(flatKey, fc.option(text), 6)),
      meta: orMissing(
        fc
          .tuple(
            dictionary(awkwardText, version === 1 ? fc.option(text) : anyValue, 2),
            fc.option(schemaVersion, { nil: undefined }),
          )
          .map(([meta, schema_version]) => ({ ...meta, schema_version })),
      ),
      ...(version > 1 && { tainted: orMissing(fc.boolean()) }),
    });
    const instance = fc.record({
      depends_on: orMissing(fc.array(dependencies, { maxLength: 3 })),
      primary: orMissing(object),
      deposed: orMissing(fc.array(object, { maxLength: 2 })),
    });
    const resource = fc.record({
      address: fc
        .tuple(fc.constantFrom("aws_eip", "aws_vpc", "data.aws_ami"), identifier)
        .map((parts) => parts.join(".")),
      provider: orMissing(
        fc.constantFrom("", "aws", "aws.west", "provider.aws", "module.a.provider.aws.east"),
      ),
      instances: fc.uniqueArray(fc.tuple(fc.constantFrom("", ".0", ".1", ".10", ".011", ".0x2"), instance), {
        selector: ([index]) => index,
        minLength: 1,
        maxLength: 3,
      }),
    });
    const module = fc.record({
      path: fc.array(identifier, { maxLength: 2 }).map((names) => ["root", ...names]),
      outputs: orMissing(
        dictionary(
          identifier,
          version === 1
            ? text
            : fc.record({ sensitive: fc.boolean(), type: fc.constant("string"), value: anyValue }),
        ),
      ),
      resources: orMissing(
        fc
          .uniqueArray(resource, { selector: ({ address }) => address, maxLength: 4 })
          .map((resources) =>
            Object.fromEntries(
              resources.flatMap(({ address, provider, instances }) =>
                instances.map(([index, fields]) => [address + index, { ...fields, provider }]),
              ),
            ),
          ),
      ),
    });
    return fc.record({
      version: fc.constant(version),
      serial: orMissing(fc.nat()),
      ...(version > 1 && {
        terraform_version: orMissing(fc.constant("0.11.14")),
        lineage: orMissing(fc.uuid()),
      }),
      modules: orMissing(fc.uniqueArray(module, { selector: ({ path }) => path.join(), maxLength: 3 })),
    });
  });
}

/** The same JSON with other key order, spacing and escapes. */
export function respell(value, random) {
  const gap = () => ["", " ", "\r\n", "\t", "\n        "][random(5)];
  const string = (text) =>
    JSON.stringify(text).replace(/\\u....|\\.|[a-z<é/]/g, (piece) =>
      piece.length === 1 && random(8) === 0
        ? `\\u00${piece.charCodeAt(0).toString(16).toUpperCase()}`
        : piece,
    );
  if (typeof value === "string") return string(value);
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) {
    return `[${gap()}${value.map((item) => respell(item, random) + gap()).join(",")}]`;
  }
  const members = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map((member) => [random(100), member])
    .sort(([a], [b]) => a - b);
  return `{${gap()}${members.map(([, [key, item]]) => `${string(key)}${gap()}:${gap()}${respell(item, random)}`).join(`,${gap()}`)}}`;
}

/** A function that draws a number below a limit, and shrinks well. */
export const randomSource = fc.array(fc.nat(), { minLength: 31, maxLength: 31 }).map((numbers) => () => {
  let drawn = 0;
  return (limit) => numbers[drawn++ % numbers.length] % limit;
});
