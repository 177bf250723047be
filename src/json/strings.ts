import { compareText } from "../util/order.js";
import { BACKSLASH } from "./scanner.js";

const SLOTS = 2048;
const LONGEST_REMEMBERED = 96;

/** Decodes and compares the string tokens of one document. Offsets include the quotes. */
export class Strings {
  // Types, providers and attribute names repeat, and comparing bytes is cheaper than decoding them again.
  private readonly recent = new Array<string>(SLOTS).fill("");
  private readonly recentSpans = new Int32Array(SLOTS * 2);

  constructor(private readonly bytes: Buffer) {}

  decode(start: number, end: number): string {
    const { bytes, recentSpans } = this;
    const length = end - start;
    if (length > LONGEST_REMEMBERED) return this.decodeAnew(start, end);
    let hash = length;
    for (let at = start + 1; at < end - 1; at++) hash = (Math.imul(hash, 31) + (bytes[at] ?? 0)) | 0;
    const slot = (hash ^ (hash >>> 11)) & (SLOTS - 1);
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

  private sameBytes(start: number, otherStart: number, length: number): boolean {
    const { bytes } = this;
    for (let i = 1; i < length - 1; i++) if (bytes[start + i] !== bytes[otherStart + i]) return false;
    return true;
  }

  private decodeAnew(start: number, end: number): string {
    const text = this.bytes.toString(undefined, start + 1, end - 1);
    return text.includes("\\") ? (JSON.parse(`"${text}"`) as string) : text;
  }
}
