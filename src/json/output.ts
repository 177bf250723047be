import type { MemberIndex } from "./member-index.js";

/** Takes each piece of the output in turn. The piece is only valid during the call. */
export type Sink = (chunk: Uint8Array) => void;

const CHUNK_BYTES = 256 * 1024;
/** Text is gathered up to this length, as each conversion to bytes has a fixed cost. */
const GATHERED_UNITS = 8 * 1024;
/** From this length on, a native copy beats a loop. */
const LONG_SPAN = 192;
const FOUR_SPACES = 0x20202020;
/** Copies move four bytes at a time, and may write that far past their end. */
const SLACK = 16;

/** Turns text and spans of the input into chunks of bytes, so that a large state is never whole in memory twice. */
export class Output {
  private readonly chunk = Buffer.allocUnsafe(CHUNK_BYTES + SLACK);
  private readonly view = new DataView(this.chunk.buffer, this.chunk.byteOffset, this.chunk.byteLength);
  private used = 0;
  private gathered = "";
  private source: Buffer = this.chunk;
  private sourceView: DataView = this.view;

  constructor(private readonly sink: Sink) {}

  text(text: string): void {
    this.gathered += text;
    if (this.gathered.length > GATHERED_UNITS) this.encodeGathered();
  }

  /** Copies an indexed member onto a line of its own. */
  member(afterComma: boolean, depth: number, index: MemberIndex, member: number): void {
    if (this.gathered !== "") this.encodeGathered();
    if (this.source !== index.bytes) this.readFrom(index.bytes);
    const { chunk, view } = this;
    this.makeRoom(depth * 2 + 2);
    let at = this.used;
    if (afterComma) chunk[at++] = 0x2c;
    chunk[at++] = 0x0a;
    this.used = at + depth * 2;
    for (; at < this.used; at += 4) view.setInt32(at, FOUR_SPACES, true);
    this.copy(index.keyStart(member), index.keyEnd(member));
    chunk[this.used++] = 0x3a;
    chunk[this.used++] = 0x20;
    this.copy(index.valueStart(member), index.valueEnd(member));
  }

  finish(): void {
    this.encodeGathered();
    this.flush();
  }

  private readFrom(source: Buffer): void {
    this.source = source;
    this.sourceView = new DataView(source.buffer, source.byteOffset, source.byteLength);
  }

  private copy(start: number, end: number): void {
    const length = end - start;
    this.makeRoom(length);
    if (length > CHUNK_BYTES) {
      this.sink(this.source.subarray(start, end));
      return;
    }
    const { view, sourceView, used } = this;
    if (length >= LONG_SPAN || end + 3 > sourceView.byteLength)
      this.source.copy(this.chunk, used, start, end);
    else
      for (let i = 0; i < length; i += 4) view.setInt32(used + i, sourceView.getInt32(start + i, true), true);
    this.used = used + length;
  }

  private encodeGathered(): void {
    const text = this.gathered;
    const mostBytes = text.length * 3;
    this.gathered = "";
    this.makeRoom(mostBytes);
    if (mostBytes > CHUNK_BYTES) this.sink(Buffer.from(text));
    else this.used += this.chunk.write(text, this.used);
  }

  private makeRoom(length: number): void {
    if (this.used + length > CHUNK_BYTES) this.flush();
  }

  private flush(): void {
    if (this.used > 0) this.sink(this.chunk.subarray(0, this.used));
    this.used = 0;
  }
}
