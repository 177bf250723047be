import { expect, it } from "vitest";
import { asGoFloat, asPlainDecimal } from "../../src/json/numbers.js";
import { JsonNumber } from "../../src/json/value.js";

it.each([
  ["1e-7", "0.0000001"],
  ["1.50", "1.5"],
  ["1e+21", "1000000000000000000000"],
  ["+007.10", "7.1"],
  ["-.5", "-0.5"],
  ["5.", "5"],
  ["12.345E2", "1234.5"],
  ["0.00", "0"],
  ["18446744073709551617", "18446744073709551617"],
  ["", undefined],
  [".", undefined],
  ["0x10", undefined],
  ["1e99999999", undefined],
])("writes %j in plain decimal as %j", (text, expected) => {
  expect(asPlainDecimal(text)?.text).toBe(expected);
});

it.each([
  ["1e21", "1e+21"],
  ["1e20", "100000000000000000000"],
  ["0.0000001", "1e-7"],
  ["-0.0", "-0"],
  ["9007199254740993", "9007199254740993"],
  ["1e400", undefined],
])("writes %j as Go's float %j", (text, expected) => {
  expect(asGoFloat(new JsonNumber(text))?.text).toBe(expected);
});
