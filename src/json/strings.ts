import { compareText } from "../util/order.js";
import { BACKSLASH } from "./scanner.js";

const MOST_SLOTS = 2048;
const LONGEST_REMEMBERED = 96;

/** Decodes and compares the string tokens of one document. Offsets include the quotes. */
export class Strings {
  // Types, providers and attribute names repeat, and comparing bytes is cheaper than decoding them again.
  private readonly recent: string[];
  private readonly recentSpans: number[];
  private readonly view: DataView;

  constructor(private readonly bytes: Buffer) {
    // A power of two, with a slot for about each line of a small state.
    const slots = Math.min(2 ** (32 - Math.clz32(bytes.length >> 7)), MOST_SLOTS);
    this.recent = new Array<string>(slots).fill("");
    this.recentSpans = new Array<number>(slots * 2).fill(0);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  decode(start: number, end: number): string {
    const { view, recentSpans } = this;
    const length = end - start;
    if (length > LONGEST_REMEMBERED || start < 4) return this.decodeAnew(start, end);
    // Names differ most at their ends and in the middle.
    const middle = view.getInt32(end - 4 - (length >> 1), true);
    const hash = Math.imul(view.getInt32(end - 4, true) + Math.imul(middle, 31) + length, 0x9e3779b1);
    const slot = (hash >>> 20) & (this.recent.length - 1);
    if (recentSpans[slot * 2 + 1] === length && this.sameBytes(recentSpans[slot * 2] ?? 0, start, length)) {
      return this.recent[slot] ?? "";
    }
    recentSpans[slot * 2] = start;
    recentSpans[slot * 2 + 1] = length;
    return (this.recent[slot] = this.decodeAnew(start, end));
  }

  /** Go's order of two tokens. */
  compare(start: number, end: number, otherStart: number, otherEnd: number): number {
    const { bytes } = this;
    const shared = Math.min(end - start, otherEnd - otherStart) - 1;
    for (let i = 1; i < shared; i++) {
      const byte = bytes[start + i] ?? 0;
      const other = bytes[otherStart + i] ?? 0;
      if (byte === BACKSLASH || other === BACKSLASH) {
        return compareText(this.decode(start, end), this.decode(otherStart, otherEnd));
      }
      if (byte !== other) return byte - other;
    }
    return end - start - (otherEnd - otherStart);
  }

  /** It compares four bytes at a time from the end, so it may tell shorter spans apart by the bytes before them. */
  sameBytes(start: number, otherStart: number, length: number): boolean {
    const { view } = this;
    for (let i = length - 4; i > 0; i -= 4) {
      if (view.getInt32(start + i, true) !== view.getInt32(otherStart + i, true)) return false;
    }
    const first = Math.min(length - 4, 0);
    return view.getInt32(start + first, true) === view.getInt32(otherStart + first, true);
  }

  /** For text that is unlikely to come again. */
  decodeAnew(start: number, end: number): string {
    const text = this.bytes.toString(undefined, start + 1, end - 1);
    return text.includes("\\") ? (JSON.parse(`"${text}"`) as string) : text;
  }
}
