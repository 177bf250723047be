import { JsonNumber } from "./value.js";

/** A number as `encoding/json` writes a float, or nothing if it is too large for one. Integers keep every digit. */
export function asGoFloat(number: JsonNumber): JsonNumber | undefined {
  if (/^-?\d+$/.test(number.text)) return number;
  const value = Number(number.text);
  if (!Number.isFinite(value)) return undefined;
  return new JsonNumber(Object.is(value, -0) ? "-0" : String(value));
}

const DECIMAL = /^(?:\+|(-))?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;

/** A decimal number as Terraform's value system writes it: exact, with no exponent and no needless zero. */
export function asPlainDecimal(text: string): JsonNumber | undefined {
  const match = DECIMAL.exec(text);
  if (!match) return undefined;
  const [, sign = "", whole = "", fraction = "", exponent = "0"] = match;
  const point = whole.length + Number(exponent);
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const split = Math.max(0, point);
  let end = digits.length;
  while (end > split && digits[end - 1] === "0") end--;
  const integer = digits.slice(0, split).replace(/^0+/, "") || "0";
  return new JsonNumber(sign + integer + (end > split ? `.${digits.slice(split, end)}` : ""));
}
