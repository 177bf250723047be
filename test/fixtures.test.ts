import { describe, expect, it } from "vitest";
import { upgrade } from "../src/index.js";
import { FIXTURES } from "./support/fixtures.js";
import { textOf } from "./support/states.js";

describe.each(["0.12", "1.x"])("target %s", (target) => {
  it.each(FIXTURES)("$name", ({ input, read }) => {
    const result = upgrade(input, { target });
    expect([...new Set(result.diagnostics.map(({ code }) => code))].sort()).toEqual(
      JSON.parse(read("codes.json"))[target],
    );
    // A fixture without an expected file must be refused, so a missing file fails.
    expect(result.state && textOf(result.state)).toBe(read(`expected-${target}.tfstate`));
    if (!result.ok) return;

    const again = upgrade(result.state, { target });
    expect(again).toMatchObject({ ok: true, changed: false, state: result.state });
  });
});

it.each(
  FIXTURES.filter(
    ({ read }) =>
      read("expected-1.x.tfstate")?.includes('"mode"') && !read("codes.json").includes("tainted-rescued"),
  ),
)("reaches the same 1.x state by way of 0.12: $name", ({ read }) => {
  expect(textOf(upgrade(read("expected-0.12.tfstate"), { target: "1.x" }).state)).toBe(
    read("expected-1.x.tfstate"),
  );
});
