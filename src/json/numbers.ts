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
  const padded = whole + fraction;
  const start = padded.search(/[1-9]/);
  if (start < 0) return new JsonNumber(`${sign}0`);
  let end = padded.length;
  while (padded[end - 1] === "0") end--;
  const digits = padded.slice(start, end);
  const point = whole.length - start + Number(exponent);
  if (point <= 0) return new JsonNumber(`${sign}0.${zeros(-point)}${digits}`);
  if (point >= digits.length) return new JsonNumber(sign + digits + zeros(point - digits.length));
  return new JsonNumber(`${sign}${digits.slice(0, point)}.${digits.slice(point)}`);
}

const ZEROS = "0".repeat(1000);

/** The engine shares a slice, so `1e999` takes no more memory than its input until it is written. */
function zeros(count: number): string {
  return ZEROS.slice(0, count).padEnd(count, "0");
}
