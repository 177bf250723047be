import { VALUE_END, VALUE_START, type MemberIndex } from "./member-index.js";
import type { Output } from "./output.js";
import { QUOTE } from "./scanner.js";
import type { Strings } from "./strings.js";

const NULL_LEAD = 0x6e;

/** A valid JSON string that is still bytes of the input. */
export class StringSlice {
  constructor(
    private readonly strings: Strings,
    private readonly start: number,
    private readonly end: number,
  ) {}

  text(): string {
    return this.strings.decodeAnew(this.start, this.end);
  }
}

/** A valid JSON object that is still bytes of the input, with its members indexed in Go's order. */
export class ObjectSlice {
  constructor(
    private readonly index: MemberIndex,
    private readonly first: number,
    readonly size: number,
    private readonly onlyStrings: boolean,
    private readonly start: number,
    private readonly end: number,
    /** How many values it holds, at any depth. */
    readonly values: number,
    /** The most bytes that it takes when written, at its depth in the input or any less. */
    readonly mostBytes: number,
  ) {}

  bytes(): Buffer {
    return this.index.bytes.subarray(this.start, this.end);
  }

  text(): string {
    return this.index.bytes.toString(undefined, this.start, this.end);
  }

  keyAt(position: number): string {
    return this.index.key(this.first + position);
  }

  /** The position of the key `key + suffix` or, if there is none, the complement of the one that it would have. */
  search(key: string, suffix = ""): number {
    return this.index.search(this.first, this.size, key, suffix);
  }

  /** The value if it is a string, and otherwise the empty string. */
  textAt(position: number): string {
    const { index } = this;
    const start = index.offset(this.first + position, VALUE_START);
    if (index.bytes[start] !== QUOTE) return "";
    return index.strings.decode(start, index.offset(this.first + position, VALUE_END));
  }

  /** Whether `textAt` would give more than the empty string. */
  hasTextAt(position: number): boolean {
    const { index } = this;
    const start = index.offset(this.first + position, VALUE_START);
    return index.bytes[start] === QUOTE && index.bytes[start + 1] !== QUOTE;
  }

  /** How many values Go can't read into a string. It can read null. */
  countNonText(): number {
    let count = 0;
    for (let position = 0; !this.onlyStrings && position < this.size; position++) {
      const lead = this.index.bytes[this.index.offset(this.first + position, VALUE_START)];
      if (lead !== QUOTE && lead !== NULL_LEAD) count++;
    }
    return count;
  }

  /** Writes members with their texts. Those that are in Go's form already are copied. */
  writeMembers(output: Output, from: number, to: number, depth: number, afterComma: boolean): void {
    const { index, first } = this;
    for (let position = from; position < to; position++) {
      position =
        output.members(index, first + position, first + to, depth, afterComma || position > from) - first;
      if (position === to) return;
      output.key(this.keyAt(position), depth, afterComma || position > from);
      output.string(this.textAt(position));
    }
  }
}
