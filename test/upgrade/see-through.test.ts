import { expect, it } from "vitest";
import { SeeThrough } from "../../src/upgrade/passes/dependencies/see-through.js";

const SIZE = 5000;
const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
/** The transparent nodes come first, and as many solid ones follow. */
const through = (edgesOf, mostSteps = Infinity) =>
  new SeeThrough(
    [...range(SIZE).map(edgesOf), ...range(SIZE).map(() => [])],
    new Set(range(SIZE)),
    mostSteps,
  );
const ladder = (node) => [node - 1, node - 2].filter((target) => target >= 0);
const ALL = range(SIZE);

it.each([
  ["ring", (node) => [SIZE, (node + 1) % SIZE, (node + SIZE - 1) % SIZE], ALL, () => 1],
  ["ladder", (node) => (node === 0 ? range(40, SIZE) : ladder(node)), ALL.toReversed(), () => 40],
  ["ladder with a solid at each rung", (node) => [...ladder(node), SIZE + node], [SIZE - 1], () => SIZE],
  [
    "comb",
    (node) => (node % 2 ? [Math.max(node - 2, 0), node - 1] : [SIZE + node]),
    [SIZE - 1],
    () => SIZE / 2,
  ],
  ["chain", (node) => [Math.max(node - 1, 0), SIZE + node], range(300), (node) => node + 1],
  ["tree", (node) => [2 * node + 1, 2 * node + 2].map((to) => Math.min(to, SIZE)), ALL.map(() => 0), () => 1],
])("takes steps in proportion to the graph and the answers on a %s", (_, edgesOf, questions, lengthAt) => {
  const behind = through(edgesOf);
  const lengths = questions.map((node) => behind.solids([node]).length);
  expect(lengths).toEqual(questions.map(lengthAt));
  const answers = lengths.reduce((sum, length) => sum + length);
  expect(behind.steps).toBeLessThan(20 * (SIZE + answers));
});

it("gives up past its limit", () => {
  const behind = through((node) => [...ladder(node), SIZE + node], 100);
  behind.solids([SIZE - 1]);
  expect(behind.isExhausted).toBe(true);
  expect(behind.steps).toBeLessThan(200);
});
