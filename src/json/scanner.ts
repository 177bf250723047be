import { MAX_NESTING, MAX_STRING_BYTES } from "./limits.js";

export const QUOTE = 0x22;
export const BACKSLASH = 0x5c;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
export const OPEN_LIST = 0x5b;
export const CLOSE_LIST = 0x5d;
const COMMA = 0x2c;
const COLON = 0x3a;
const SPACE = 0x20;
export const FOUR_SPACES = 0x20202020;
/** The first byte of U+2028 and U+2029. */
const SEPARATOR_LEAD = 0xe2;

type Excess = "string" | "values" | "containers" | "sliced-values" | "values-in-slice";
export type JsonFault = "syntax" | "lone-surrogate" | "too-deep" | Excess;

/** Unwinds the reader. It holds an offset and no text, so it can't leak a value. */
export class JsonError extends Error {
  constructor(
    readonly fault: JsonFault,
    readonly offset: number,
  ) {
    super(fault);
  }
}

function byteSet(characters: string): Uint8Array {
  const members = new Uint8Array(256);
  for (const character of characters) members[character.charCodeAt(0)] = 1;
  return members;
}

/** The bytes that end a string, or that Go may write differently. */
export const NOTABLE_IN_STRING = byteSet('"\\<>&\xe2').fill(1, 0, SPACE);
const GO_SHORT_ESCAPES = byteSet('"\\nrt');
const OTHER_SHORT_ESCAPES = byteSet("/bf");
const DIGITS = byteSet("0123456789");

/** The tokens of JSON over valid UTF-8. Past the end it reads 0, which no rule accepts. */
export class Scanner {
  position = 0;
  /** Whether the last string is already written the way Go would write it. */
  inGoForm = true;
  /** The most bytes that indenting and escaping can add to what has been read. */
  growth = 0;
  private depth = 0;
  private readonly view: DataView;

  constructor(readonly bytes: Buffer) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  fail(fault: JsonFault = "syntax", offset = this.position): never {
    throw new JsonError(fault, offset);
  }

  /** Skips white space and gives the next byte without taking it. */
  peek(): number {
    const { bytes } = this;
    const { length } = bytes;
    for (let at = this.position; at < length; at++) {
      const byte = bytes[at] ?? 0;
      if (byte > SPACE || (byte !== SPACE && byte !== 0x0a && byte !== 0x0d && byte !== 0x09)) {
        this.position = at;
        return byte;
      }
      // Indentation is nearly half of a legacy state.
      if (byte === 0x0a) while (at + 4 < length && this.view.getInt32(at + 1, true) === FOUR_SPACES) at += 4;
    }
    this.position = length;
    return 0;
  }

  /** Takes an opening bracket, and tells whether an item follows. */
  open(closer: number): boolean {
    if (++this.depth > MAX_NESTING) this.fail("too-deep");
    this.position++;
    return this.peek() !== closer || this.next(closer);
  }

  /** Takes a comma or the closing bracket, and tells whether an item follows. */
  next(closer: number): boolean {
    const byte = this.bytes[this.position] === COMMA ? COMMA : this.peek();
    if (byte !== COMMA && byte !== closer) this.fail();
    this.position++;
    // Each item starts a line, and so does the closing bracket.
    this.growth += byte === closer ? this.depth * 4 + 2 : this.depth * 2 + 2;
    if (byte === closer) this.depth--;
    return byte === COMMA;
  }

  /** Takes a key, and gives the offset of its opening quote. */
  key(): number {
    if (this.peek() !== QUOTE) this.fail();
    const start = this.position;
    this.string();
    return start;
  }

  /** Takes the key that starts here, if it is spelled as this name, which must need no escapes. */
  takeKey(name: string): boolean {
    const { bytes, position } = this;
    const last = position + name.length + 1;
    if (bytes[position] !== QUOTE || bytes[last] !== QUOTE) return false;
    for (let i = 0; i < name.length; i++) if (bytes[position + 1 + i] !== name.charCodeAt(i)) return false;
    this.position = last + 1;
    return true;
  }

  /** Takes a colon, and gives the first byte of the value after it. */
  colon(): number {
    const { bytes, position } = this;
    // Terraform writes no space before it, and one after.
    const lead = bytes[position + 2] ?? 0;
    if (bytes[position] === COLON && bytes[position + 1] === SPACE && lead > SPACE) {
      this.position = position + 2;
      return lead;
    }
    if (this.peek() !== COLON) this.fail();
    this.position++;
    return this.peek();
  }

  end(): void {
    this.peek();
    if (this.position < this.bytes.length) this.fail();
  }

  string(): void {
    const { bytes } = this;
    let at = this.position + 1;
    this.inGoForm = true;
    for (;;) {
      let byte = bytes[at] ?? 0;
      while (NOTABLE_IN_STRING[byte] === 0) byte = bytes[++at] ?? 0;
      if (byte === QUOTE) break;
      this.growth += 5;
      if (byte === BACKSLASH) at = this.escape(at);
      else if (byte < SPACE) this.fail("syntax", at);
      else {
        if (byte !== SEPARATOR_LEAD || this.isSeparator(at)) this.inGoForm = false;
        at++;
      }
    }
    if (at - this.position > MAX_STRING_BYTES + 1) this.fail("string");
    this.position = at + 1;
  }

  /** Takes `true`, `false` or `null`. A number is taken too, and gives `undefined`. */
  scalar(): boolean | null | undefined {
    switch (this.bytes[this.position]) {
      case 0x74:
        return this.word("true", true);
      case 0x66:
        return this.word("false", false);
      case 0x6e:
        return this.word("null", null);
      default:
        this.number();
        return undefined;
    }
  }

  private word<T>(spelling: string, value: T): T {
    for (let i = 0; i < spelling.length; i++) if (!this.take(spelling.charCodeAt(i))) this.fail();
    return value;
  }

  private number(): void {
    this.take(0x2d);
    if (!this.take(0x30)) this.digits();
    if (this.take(0x2e)) this.digits();
    if (this.take(0x65) || this.take(0x45)) {
      if (!this.take(0x2b)) this.take(0x2d);
      this.digits();
    }
  }

  private digits(): void {
    const start = this.position;
    while (DIGITS[this.bytes[this.position] ?? 0] === 1) this.position++;
    if (this.position === start) this.fail();
  }

  private take(byte: number): boolean {
    if (this.bytes[this.position] !== byte) return false;
    this.position++;
    return true;
  }

  private isSeparator(at: number): boolean {
    return this.bytes[at + 1] === 0x80 && ((this.bytes[at + 2] ?? 0) | 1) === 0xa9;
  }

  /** Gives the offset after the escape that starts at `at`. */
  private escape(at: number): number {
    const letter = this.bytes[at + 1] ?? 0;
    if (GO_SHORT_ESCAPES[letter] === 1) return at + 2;
    if (OTHER_SHORT_ESCAPES[letter] === 1) {
      this.inGoForm = false;
      return at + 2;
    }
    const unit = this.codeUnit(at);
    const escapedByGo = unit === 0x3c || unit === 0x3e || unit === 0x26;
    // Go writes hexadecimal digits in lower case; in ASCII, both they and decimal digits have this bit.
    if (!escapedByGo || ((this.bytes[at + 5] ?? 0) & 0x20) === 0) this.inGoForm = false;
    if (unit < 0xd800 || unit > 0xdfff) return at + 6;
    const isCutOff = !this.bytes.subarray(at + 6, at + 8).includes(QUOTE) && at + 8 > this.bytes.length;
    if (isCutOff) this.fail("syntax", this.bytes.length);
    const hasPartner = unit < 0xdc00 && this.bytes[at + 6] === BACKSLASH && this.bytes[at + 7] === 0x75;
    if (!hasPartner || this.codeUnit(at + 6) >> 10 !== 0xdc00 >> 10) this.fail("lone-surrogate", at);
    return at + 12;
  }

  private codeUnit(at: number): number {
    if (this.bytes[at + 1] !== 0x75) this.fail("syntax", at + 1);
    let unit = 0;
    for (let i = at + 2; i < at + 6; i++) {
      const byte = this.bytes[i] ?? 0;
      const letter = byte | 0x20;
      if (DIGITS[byte] === 1) unit = unit * 16 + byte - 0x30;
      else if (letter >= 0x61 && letter <= 0x66) unit = unit * 16 + letter - 0x57;
      else this.fail("syntax", i);
    }
    return unit;
  }
}
