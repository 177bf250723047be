import { compareText } from "../util/order.js";
import { BACKSLASH } from "./scanner.js";

const MOST_SLOTS = 2048;
const LONGEST_REMEMBERED = 96;

/** Decodes and compares the string tokens of one document. Offsets include the quotes. */
export class Strings {
  // Types, providers and attribute names repeat, and comparing bytes is cheaper than decoding them again.
  private readonly recent: string[];
  private readonly recentSpans: number[];

  constructor(private readonly bytes: Buffer) {
    const slots = bytes.length < MOST_SLOTS * 4 ? 1 : MOST_SLOTS;
    this.recent = new Array<string>(slots).fill("");
    this.recentSpans = new Array<number>(slots * 2).fill(0);
  }

  decode(start: number, end: number): string {
    const { bytes, recentSpans } = this;
    const length = end - start;
    if (length > LONGEST_REMEMBERED) return this.decodeAnew(start, end);
    let hash = length;
    for (let at = start + 1; at < end - 1; at++) hash = (Math.imul(hash, 31) + (bytes[at] ?? 0)) | 0;
    const slot = (hash ^ (hash >>> 11)) & (this.recent.length - 1);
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

  /** Go's order of a token and a string. */
  compareWith(start: number, end: number, text: string): number {
    const { bytes } = this;
    const length = end - start - 2;
    const shared = Math.min(length, text.length);
    for (let i = 0; i < shared; i++) {
      const byte = bytes[start + 1 + i] ?? 0;
      if (byte === BACKSLASH || byte > 0x7f) return compareText(this.decode(start, end), text);
      if (byte !== text.charCodeAt(i)) return byte - text.charCodeAt(i);
    }
    return length - text.length;
  }

  private sameBytes(start: number, otherStart: number, length: number): boolean {
    const { bytes } = this;
    for (let i = 1; i < length - 1; i++) if (bytes[start + i] !== bytes[otherStart + i]) return false;
    return true;
  }

  /** For text that is unlikely to come again. */
  decodeAnew(start: number, end: number): string {
    const text = this.bytes.toString(undefined, start + 1, end - 1);
    return text.includes("\\") ? (JSON.parse(`"${text}"`) as string) : text;
  }
}
