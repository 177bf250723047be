// What the arguments of flags stand for.

/** Its message says what is wrong, to the user. */
export class BadArgument extends Error {}

export function once(argument: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new BadArgument("It can be given only once");
  if (argument === "") throw new BadArgument("Its argument is empty");
  return argument;
}

export function addItem(argument: string, earlier: string[] = []): string[] {
  return [...earlier, argument];
}

type Pairs = Record<string, string>;

export function addPair(argument: string, pairs: Pairs = Object.create(null) as Pairs): Pairs {
  // An invalid old name may hold `=`, but what replaces it never does.
  const equals = argument.lastIndexOf("=");
  const [key, value] = [argument.slice(0, equals), argument.slice(equals + 1)];
  if (equals < 1 || value === "") throw new BadArgument("It needs something on both sides of =");
  if ((pairs[key] ??= value) !== value) throw new BadArgument("It contradicts an earlier one");
  return pairs;
}

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** A duration as Terraform takes it, such as `90s` or `1m30s`. */
export function parseDuration(argument: string): number {
  const parts = [...argument.matchAll(/(\d+(?:\.\d*)?|\.\d+)(ms|s|m|h)/gy)];
  if (argument !== "0" && (argument === "" || parts.map(([part]) => part).join("") !== argument)) {
    throw new BadArgument("It needs a number and a unit, as in 30s, 5m or 1m30s");
  }
  return parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (MILLISECONDS[unit] ?? 0), 0);
}
