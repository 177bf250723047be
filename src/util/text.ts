const ONLY_PLAIN_ASCII = /^[ -"$-~]*$/;
// A CI runner acts on `##[` anywhere in a line of its log.
const ACTIVE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|#(?=#\[)/gu;

/** `\uXXXX` for each UTF-16 unit of `text`. */
export function unicodeEscape(text: string): string {
  return text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Escapes whatever a terminal or a CI log would act on instead of showing. */
export function printable(text: string): string {
  return ONLY_PLAIN_ASCII.test(text) ? text : text.replace(ACTIVE, unicodeEscape);
}

/** One word for a POSIX shell. */
export function shellQuote(word: string): string {
  return /^\w[\w./:=@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count)} ${count === 1 ? noun : plural}`;
}
