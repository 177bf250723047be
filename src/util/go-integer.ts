/** An exact integer: a bigint only where a number would lose digits, so that `===` compares values. */
export type Integer = number | bigint;

const SHORT_DECIMAL = /^(?:0|[1-9]\d{0,14})$/;
const GO_LITERAL = /^([+-]?)(0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i;
/** Longer than any 64-bit literal that a person or a program writes. It bounds the work of `BigInt`. */
const LONGEST = 200;

export const MAX_UINT64 = 2n ** 64n - 1n;

/** `strconv.ParseInt(text, 0, 64)`: a sign, a base prefix or an octal zero, and underscores between digits. */
export function parseGoLiteral(text: string): Integer | undefined {
  if (SHORT_DECIMAL.test(text)) return Number(text);
  const [, sign, digits] = (text.length <= LONGEST ? GO_LITERAL.exec(text) : null) ?? [];
  if (digits === undefined) return undefined;
  const magnitude = BigInt(digits.replaceAll("_", "").replace(/^0(?=\d)/, "0o"));
  return asInt64(sign === "-" ? -magnitude : magnitude);
}

/** `strconv.Atoi(text)`. */
export function parseGoDecimal(text: string): Integer | undefined {
  if (SHORT_DECIMAL.test(text)) return Number(text);
  return text.length <= LONGEST && /^[+-]?\d+$/.test(text) ? asInt64(BigInt(text)) : undefined;
}

/** `strconv.ParseUint(text, 10, 64)`. */
export function parseGoUnsigned(text: string): Integer | undefined {
  if (SHORT_DECIMAL.test(text)) return Number(text);
  if (text.length > LONGEST || !/^\d+$/.test(text)) return undefined;
  return BigInt(text) <= MAX_UINT64 ? narrow(BigInt(text)) : undefined;
}

export function narrow(value: bigint): Integer {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

function asInt64(value: bigint): Integer | undefined {
  return BigInt.asIntN(64, value) === value ? narrow(value) : undefined;
}
