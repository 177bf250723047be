import { memoizeLast } from "../util/collections.js";
import { KEY_END, REWRITE, VALUE_END, VALUE_START, WIDTH, type MemberIndex } from "./member-index.js";
import { quote } from "./quote.js";
import { FOUR_SPACES, NOTABLE_IN_STRING, QUOTE } from "./scanner.js";

/** Takes each piece of the output in turn. The piece is only valid during the call. */
export type Sink = (chunk: Uint8Array) => void;

const CHUNK_BYTES = 128 * 1024;
/** Below this length, a loop beats a call into Node. */
const SHORT = 160;
/** One short piece always fits past the end of the chunk, so room is checked once for each piece. */
const SLACK = 1024;

/** Turns text and spans of the input into chunks of bytes, so that a large state is never whole in memory twice. */
export class Output {
  private readonly chunk = Buffer.allocUnsafe(CHUNK_BYTES + SLACK);
  private readonly view = new DataView(this.chunk.buffer, this.chunk.byteOffset, this.chunk.byteLength);
  private used = 0;
  /** The first chunks are small: V8 discards optimized code when it meets a branch that was never taken before. */
  private flushAt = 2048;
  private source: Buffer = this.chunk;
  private sourceView: DataView = this.view;
  /** Providers and private data take the slow way, and neighbours mostly share them. */
  private readonly quoted = memoizeLast((text: string) => Buffer.from(quote(text)));

  constructor(private readonly sink: Sink) {}

  /** Writes punctuation, field names and numbers. */
  ascii(text: string): void {
    if (text.length > SHORT) {
      this.append(Buffer.from(text));
      return;
    }
    const { chunk, used } = this;
    for (let i = 0; i < text.length; i++) chunk[used + i] = text.charCodeAt(i);
    this.advanceTo(used + text.length);
  }

  /** Writes a JSON string. */
  string(text: string): void {
    const { chunk, used } = this;
    const end = text.length > SHORT ? 0 : text.length;
    let copied = 0;
    for (; copied < end; copied++) {
      const unit = text.charCodeAt(copied);
      if (unit > 0x7f || NOTABLE_IN_STRING[unit] === 1) break;
      chunk[used + 1 + copied] = unit;
    }
    if (copied < text.length) this.append(this.quoted(text));
    else {
      chunk[used] = chunk[used + 1 + copied] = QUOTE;
      this.advanceTo(used + copied + 2);
    }
  }

  /** Starts a line, after a comma if something came before it. */
  line(depth: number, afterComma: boolean): void {
    const { chunk, view } = this;
    let at = this.used;
    if (afterComma) chunk[at++] = 0x2c;
    chunk[at++] = 0x0a;
    const end = at + depth * 2;
    for (; at < end; at += 4) view.setInt32(at, FOUR_SPACES, true);
    this.advanceTo(end);
  }

  /** Starts a line whose start is encoded already. */
  field(start: Uint8Array, afterComma: boolean): this {
    if (afterComma) this.chunk[this.used++] = 0x2c;
    this.append(start);
    return this;
  }

  /** Ends a list or an object of so many items. An empty one stays on its line. */
  close(bracket: "]" | "}", depth: number, items: number): void {
    if (items > 0) this.line(depth, false);
    this.ascii(bracket);
  }

  /** Starts a line with the key of an object's member. */
  key(name: string, depth: number, afterComma: boolean): void {
    this.line(depth, afterComma);
    this.string(name);
    this.ascii(": ");
  }

  /** Copies a run of indexed members, each onto a line of its own, and gives the first that can't be copied. */
  members(
    { bytes, spans }: MemberIndex,
    from: number,
    to: number,
    depth: number,
    afterComma: boolean,
  ): number {
    if (this.source !== bytes) {
      this.source = bytes;
      this.sourceView = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    }
    for (let member = from; member < to; member++) {
      const span = member * WIDTH;
      const valueEnd = spans[span + VALUE_END] ?? 0;
      if (valueEnd & REWRITE) return member;
      this.line(depth, afterComma || member > from);
      const keyEnd = spans[span + KEY_END] ?? 0;
      let start = spans[span] ?? 0;
      // Terraform's own files have a colon and one space between the two, as the output does.
      if (spans[span + VALUE_START] !== keyEnd + 2 || bytes[keyEnd + 1] !== 0x20) {
        this.copy(start, keyEnd);
        this.ascii(": ");
        start = spans[span + VALUE_START] ?? 0;
      }
      this.copy(start, valueEnd);
    }
    return to;
  }

  flush(): void {
    if (this.used > 0) this.sink(this.chunk.subarray(0, this.used));
    this.used = 0;
  }

  private copy(start: number, end: number): void {
    const { view, sourceView, used } = this;
    const length = end - start;
    // The loop moves four bytes at a time, and so reads and writes a little past the end.
    if (length > SHORT || end + 3 > this.source.length) {
      this.append(this.source.subarray(start, end));
      return;
    }
    for (let i = 0; i < length; i += 4) view.setInt32(used + i, sourceView.getInt32(start + i, true), true);
    this.advanceTo(used + length);
  }

  /** Writes bytes that are JSON already. */
  append(bytes: Uint8Array): void {
    if (this.used + bytes.length > CHUNK_BYTES) this.flush();
    if (bytes.length > CHUNK_BYTES) this.sink(bytes);
    else {
      this.chunk.set(bytes, this.used);
      this.used += bytes.length;
    }
  }

  private advanceTo(used: number): void {
    this.used = used;
    if (used <= this.flushAt) return;
    this.flush();
    this.flushAt = Math.min(this.flushAt * 2, CHUNK_BYTES);
  }
}
