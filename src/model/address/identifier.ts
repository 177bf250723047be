const ASCII_IDENTIFIER = /^[A-Za-z_][\w-]*$/;
const BEYOND_ASCII = /[^\0-\x7f]/;
const START = /^[\p{ID_Start}_]/u;
const NOT_ALLOWED = /[^\p{ID_Continue}-]+/gu;

export function isIdentifier(name: string): boolean {
  return ASCII_IDENTIFIER.test(name) || (BEYOND_ASCII.test(name) && toIdentifier(name) === name);
}

/** Each run of characters that no identifier may hold becomes `_`, and `_` goes before a start that isn't allowed. */
export function toIdentifier(name: string): string {
  const allowed = name.replace(NOT_ALLOWED, "_");
  return START.test(allowed) ? allowed : `_${allowed}`;
}
