const FIRST_SURROGATE = 0xd800;
const AFTER_SURROGATES = 0xe000;

/** Go's string order, by UTF-8 bytes. JavaScript's own differs outside the basic plane. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const left = a.charCodeAt(i);
    const right = b.charCodeAt(i);
    if (left !== right) return rank(left) - rank(right);
  }
  return a.length - b.length;
}

function rank(unit: number): number {
  return unit >= FIRST_SURROGATE && unit < AFTER_SURROGATES ? unit + 0x10000 : unit;
}

/** The texts in Go's order, without repeats. It reorders the array that it is given. */
export function distinctTexts(texts: string[]): string[] {
  if (texts.length < 2) return texts;
  // Without surrogates, the engine's own order is Go's, and several times as quick.
  texts.sort(texts.some(hasSurrogate) ? compareText : undefined);
  return texts.filter((text, position) => position === 0 || text !== texts[position - 1]);
}

function hasSurrogate(text: string): boolean {
  return /[\ud800-\udfff]/.test(text);
}

export function sortedByKey<T>(entries: Iterable<readonly [string, T]>): (readonly [string, T])[] {
  return [...entries].sort((a, b) => compareText(a[0], b[0]));
}
