import fc from "fast-check";
import { expect, it } from "vitest";
import { MAX_CONTAINERS, MAX_INPUT_BYTES, MAX_SLICED_VALUES, MAX_VALUES } from "../../src/json/limits.js";
import { loadState } from "../../src/statefile/load.js";
import { readStored } from "../../src/statefile/read.js";
import { Tally } from "../../src/statefile/v4/tally.js";
import { ORDER_OF_1_X, writeState } from "../../src/statefile/v4/write.js";
import { createExpander } from "../../src/model/attributes/expand.js";
import { decodeTyped } from "../../src/model/attributes/typed.js";
import { legacyState, runs } from "../support/arbitraries.js";
import { entry, format4, legacy, legacyModules, moduleAt, resource4, sourced } from "../support/states.js";

const load = (text) => loadState(readStored(Buffer.from(text)).value).value;

/** Counts as the limits are documented, with no help from the reader. */
function count(value, counts, isSliced = false) {
  counts[isSliced ? "slicedValues" : "values"]++;
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (members.length > 0 && !isSliced) counts.containers++;
  for (const [key, member] of members) {
    if (isSliced || !("schema_version" in value && key.startsWith("attributes"))) {
      count(member, counts, isSliced);
    } else {
      counts.values++;
      for (const attribute of Object.values(member)) count(attribute, counts, true);
    }
  }
  return counts;
}

function expectUpperBounds(state) {
  const chunks = [];
  writeState(state, ORDER_OF_1_X, (chunk) => chunks.push(Buffer.from(chunk)));
  const written = Buffer.concat(chunks);
  const actual = count(JSON.parse(written), {
    bytes: written.length,
    values: 0,
    containers: 0,
    slicedValues: 0,
  });
  const tally = new Tally(state);
  for (const [name, amount] of Object.entries(actual)) {
    expect(tally[name], name).toBeGreaterThanOrEqual(amount);
  }
  // These two refuse a state with no further check.
  expect(tally.slicedValues).toBe(actual.slicedValues);
  expect(tally.digits).toBeLessThanOrEqual(actual.bytes);
}

it("never counts less than is written for a legacy state", () => {
  fc.assert(
    fc.property(legacyState(), (state) => expectUpperBounds(load(JSON.stringify(state)))),
    runs(150),
  );
});

// Each of these outweighs what the tally allows for field names, so that nothing else can make up for it.
const LONG = "<".repeat(3000);
const MANY = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [n, ""]));
const DEEP = JSON.parse(`${"[".repeat(150)}${JSON.stringify(MANY)}${"]".repeat(150)}`);
const CHAIN = JSON.parse(`${"[".repeat(150)}${"]".repeat(150)}`);
const object4 = (fields) => format4([resource4("a_b.c", sourced("a"), fields)]);

it.each([
  legacy({ "a_b.c": entry({ LONG }) }),
  JSON.stringify(JSON.parse(legacy({ "a_b.c": { primary: { id: LONG, attributes: MANY } } }))),
  legacyModules([moduleAt([LONG], { [`${LONG}.${LONG}`]: {} }, {})], { lineage: LONG }),
  legacyModules([moduleAt([], {}, { [LONG]: { value: { [LONG]: LONG } } })]),
  ...[DEEP, CHAIN, LONG].flatMap((value) => [
    object4({ attributes: { value } }),
    object4({ sensitive_attributes: value }),
    object4({ identity: value }),
    format4([], { check_results: value }),
  ]),
  object4({ index_key: LONG, provider: `${sourced("a")}.b["${LONG}"]` }),
  object4({ private: "A".repeat(3000), dependencies: [LONG], depends_on: [LONG] }),
])("never counts less than is written (%#)", (input) => {
  const state = load(input);
  expectUpperBounds(state);
  const decoded = (instance) => ({ ...instance, typed: instance.typed && decodeTyped(instance.typed) });
  const resources = state.resources.map((one) => ({ ...one, instances: one.instances.map(decoded) }));
  expectUpperBounds({ ...state, resources });
});

// The composed form of this note takes three times its bytes.
it.each([LONG, "\u{1d160}".repeat(3000)])("never counts less than expanded attributes take (%#)", (text) => {
  const state = load(legacy({ "a_b.c.0": entry({ text }), "a_b.c.1": entry({ text: text + text }) }));
  const expand = createExpander();
  const types = {
    id: "string",
    text: "string",
    ...Object.fromEntries(Object.keys(MANY).map((n) => [n, "bool"])),
  };
  const expanded = (instance) => ({
    ...instance,
    typed: expand(instance.flat, types).typed,
    flat: undefined,
  });
  const resources = state.resources.map((one) => ({ ...one, instances: one.instances.map(expanded) }));
  expectUpperBounds({ ...state, resources });
});

it.each(
  Object.entries({
    bytes: MAX_INPUT_BYTES,
    values: MAX_VALUES,
    containers: MAX_CONTAINERS,
    slicedValues: MAX_SLICED_VALUES,
  }),
)("clears a state up to the limit of %s, and no further", (name, limit) => {
  const clears = (amount) => Object.assign(new Tally(load(legacy())), { [name]: amount }).isWithinLimits;
  expect([clears(limit), clears(limit + 1)]).toEqual([true, false]);
});
