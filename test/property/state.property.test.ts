import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { upgrade } from "../../src/index.js";
import { awkwardText, legacyState, randomSource, respell, runs } from "../support/arbitraries.js";
import { FIXTURES } from "../support/fixtures.js";
import { addressOf, convert } from "../support/states.js";

const INDEXES = { "": undefined, ".0": 0, ".1": 1, ".10": 10, ".011": 9, ".0x2": 2 };

/** Every object by its address, with the attributes that must survive. Formats 1 and 2 rewrite counts. */
function objectsOfLegacy({ version, modules }) {
  return (modules ?? []).flatMap(({ path, resources }) =>
    Object.entries(resources ?? {}).flatMap(([key, { primary, deposed }]) => {
      const [, address, index = ""] = /^(.*?)(\.\d\w*)?$/.exec(key);
      const prefix = path
        .slice(1)
        .map((name) => `module.${name}.`)
        .join("");
      return [primary, ...(deposed ?? [])].flatMap((object, generation) => {
        if (!object) return [];
        const attributes = Object.entries(object.attributes ?? {}).map(([name, value]) => [
          name,
          value ?? "",
        ]);
        const id = object.attributes?.id || object.id;
        const withId = id ? [...attributes.filter(([name]) => name !== "id"), ["id", id]] : attributes;
        return [
          [
            `${prefix}${address}[${INDEXES[index]}] ${generation}`,
            Boolean(object.tainted),
            lasting(withId, version),
          ],
        ];
      });
    }),
  );
}

const lasting = (entries, version) =>
  entries
    .filter(([name]) => version === 3 || !/\.[#%]$/.test(name))
    .map((pair) => JSON.stringify(pair))
    .sort();

function objectsOfResult({ resources }, version) {
  return resources.flatMap((resource) =>
    resource.instances.map(({ index_key, deposed, status, attributes_flat }) => [
      `${addressOf(resource)}[${index_key}] ${parseInt(deposed ?? "0", 16)}`,
      status === "tainted",
      lasting(Object.entries(attributes_flat ?? {}), version),
    ]),
  );
}

describe.each(["0.12", "1.x"])("target %s", (target) => {
  it("conserves objects and attribute values", () => {
    fc.assert(
      fc.property(legacyState(), (state) => {
        // Rules change attributes on purpose, and none holds for a provider this old.
        const release = target === "1.x" && { providerVersions: { aws: "0.1.0" } };
        const { json } = convert(JSON.stringify(state), { target, ...release });
        expect(objectsOfResult(json, state.version).sort()).toEqual(objectsOfLegacy(state).sort());
      }),
      runs(300),
    );
  });

  it("changes nothing on a second run", () => {
    fc.assert(
      fc.property(legacyState(), fc.boolean(), (state, dropDataSources) => {
        const options = { target, fixNames: true, ...(target === "1.x" && { dropDataSources }) };
        const first = convert(JSON.stringify(state), options);
        expect(convert(first.state, options)).toMatchObject({ changed: false, text: first.text });
        expect(first.json.serial - (state.serial ?? 0)).toBe(target === "1.x" ? 1 : 0);
      }),
      runs(200),
    );
  });

  it("gives the same bytes whatever the key order, spacing and escapes", () => {
    fc.assert(
      fc.property(legacyState(), randomSource, (state, source) => {
        expect(convert(respell(state, source()), { target }).text).toBe(
          convert(JSON.stringify(state), { target }).text,
        );
      }),
      runs(200),
    );
  });
});

const SECRET = "s3cr3t";
const BREAKAGES = ["", '"', "\\", "{", "[", ",", ":", "\n", "5", "null", "\u001b"];

function expectNoLeak(text) {
  for (const target of ["0.12", "1.x"]) {
    const { diagnostics } = upgrade(text, { target });
    expect(JSON.stringify(diagnostics)).not.toContain(SECRET);
    for (const { address, message } of diagnostics) expect(address + message).not.toMatch(/(?!\n)\p{Cc}/u);
  }
}

it("never shows a value of a generated state, whole or damaged", () => {
  const state = legacyState({ text: awkwardText.map((text) => text + SECRET) });
  fc.assert(
    fc.property(state, fc.nat(), fc.constantFrom(...BREAKAGES), fc.boolean(), (json, at, inserted, isCut) => {
      const text = JSON.stringify({
        ...json,
        remote: { type: "s3", config: { key: SECRET } },
        extra: SECRET,
      });
      const position = at % text.length;
      expectNoLeak(text);
      expectNoLeak(text.slice(0, position) + inserted + (isCut ? "" : text.slice(position + 1)));
    }),
    runs(300),
  );
});

/** Puts the secret into some of the values below the fields that hold them, so that types and rules meet it too. */
function plant(value, random, isValue = false) {
  if (value === null || typeof value !== "object") {
    return isValue && random(3) === 0 ? [SECRET, `${value}${SECRET}`, [SECRET]][random(3)] : value;
  }
  const planted = Object.entries(value).map(([key, item]) => [
    key,
    plant(item, random, isValue || /^(id|attributes(_flat)?|meta|value|config)$/.test(key)),
  ]);
  return Array.isArray(value) ? planted.map(([, item]) => item) : Object.fromEntries(planted);
}

it("never shows a value planted in a fixture", () => {
  const states = FIXTURES.filter(({ input }) => input[0] === 0x7b).map(({ input }) => JSON.parse(input));
  fc.assert(
    fc.property(fc.constantFrom(...states), randomSource, (state, source) =>
      expectNoLeak(JSON.stringify(plant(state, source()))),
    ),
    runs(600),
  );
});

it("answers any change of structure with a state or an error, never an exception", () => {
  const states = FIXTURES.flatMap(({ read }) => [
    read("input.tfstate"),
    read("expected-0.12.tfstate"),
  ]).filter((text) => text?.[0] === "{");
  const replacement = fc.constantFrom(
    null,
    5,
    -1,
    "",
    "1 x",
    true,
    [],
    [null],
    [5],
    {},
    { a: null },
    { keys: [], values: [] },
  );
  fc.assert(
    fc.property(fc.constantFrom(...states), fc.nat(60), replacement, (text, victim, value) => {
      let visited = 0;
      const changed = JSON.stringify(JSON.parse(text), (_, original) =>
        visited++ === victim ? value : original,
      );
      for (const target of ["0.12", "1.x"]) {
        const result = upgrade(changed, { target, fixNames: true });
        expect(result.ok).toBe(result.diagnostics.every(({ severity }) => severity !== "error"));
        if (result.ok) expect(upgrade(result.state, { target })).toMatchObject({ ok: true, changed: false });
      }
    }),
    runs(1500),
  );
});
