import type { MemberIndex } from "./member-index.js";
import { QUOTE } from "./scanner.js";
import type { Output } from "./output.js";
import { newline, quote } from "./write.js";

const NULL_LEAD = 0x6e;

/** A valid JSON object that is still bytes of the input, with its members indexed in Go's order. */
export class ObjectSlice {
  constructor(
    private readonly index: MemberIndex,
    private readonly first: number,
    readonly size: number,
    private readonly start: number,
    private readonly end: number,
  ) {}

  bytes(): Buffer {
    return this.index.bytes.subarray(this.start, this.end);
  }

  keyAt(position: number): string {
    return this.index.key(this.first + position);
  }

  /** Whether Go reads the value into a string, as it does with null too. */
  isTextAt(position: number): boolean {
    const lead = this.index.bytes[this.index.valueStart(this.first + position)];
    return lead === QUOTE || lead === NULL_LEAD;
  }

  /** The value if it is a string, and otherwise the empty string. */
  textAt(position: number): string {
    const { index } = this;
    const start = index.valueStart(this.first + position);
    return index.bytes[start] === QUOTE
      ? index.strings.decode(start, index.valueEnd(this.first + position))
      : "";
  }

  /** Writes the object as Go writes a map of strings. It must not be empty. */
  writeAsTextMap(output: Output, depth: number): void {
    const { index, first } = this;
    const indent = newline(depth + 1);
    output.text("{");
    for (let position = 0; position < this.size; position++) {
      const member = first + position;
      if (index.inGoForm(member)) {
        output.member(position > 0, depth + 1, index, member);
      } else {
        output.text(`${position > 0 ? "," : ""}${indent}${quote(this.keyAt(position))}: `);
        output.text(quote(this.textAt(position)));
      }
    }
    output.text(`${newline(depth)}}`);
  }
}
