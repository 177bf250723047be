import { compareText } from "../util/order.js";
import { BACKSLASH } from "./scanner.js";
import type { Strings } from "./strings.js";

// Each member takes four numbers in `spans`: the offsets at which its key and its value start and end.
export const WIDTH = 4;
export const KEY_END = 1;
export const VALUE_START = 2;
export const VALUE_END = 3;
/** Set on a value's end where Go would write the member differently. The input limit leaves this bit free. */
export const REWRITE = 1 << 30;

const NO_SPANS = new Int32Array(0);

/** Where the members of undecoded objects lie in the input. One index serves a whole document. */
export class MemberIndex {
  count = 0;
  spans = NO_SPANS;
  private scratch = NO_SPANS;

  constructor(
    readonly bytes: Buffer,
    readonly strings: Strings,
  ) {}

  add(keyStart: number, keyEnd: number, valueStart: number, valueEnd: number): void {
    const at = this.count++ * WIDTH;
    if (at === this.spans.length) {
      // At first, room for a state as Terraform writes it. Pages that are never written cost nothing.
      const larger = new Int32Array(at * 4 || ((this.bytes.length >> 6) + 1) * WIDTH);
      larger.set(this.spans);
      this.spans = larger;
    }
    const { spans } = this;
    spans[at] = keyStart;
    spans[at + KEY_END] = keyEnd;
    spans[at + VALUE_START] = valueStart;
    spans[at + VALUE_END] = valueEnd;
  }

  offset(member: number, which = 0): number {
    return (this.spans[member * WIDTH + which] ?? 0) & ~REWRITE;
  }

  key(member: number): string {
    return this.strings.decode(this.offset(member), this.offset(member, KEY_END));
  }

  /**
   * Looks for `text + suffix` among so many sorted members; joining the two would cost more than the search.
   * It gives the key's position among them or, if it isn't there, the complement (`~`) of the one that it would have.
   */
  search(first: number, count: number, text: string, suffix: string): number {
    const { bytes, spans } = this;
    const { length } = text;
    const wanted = length + suffix.length;
    let low = 0;
    for (let high = count; low < high;) {
      const middle = (low + high) >>> 1;
      const span = (first + middle) * WIDTH;
      const start = (spans[span] ?? 0) + 1;
      const found = (spans[span + KEY_END] ?? 0) - 1 - start;
      let order = found - wanted;
      for (let i = 0; i < found && i < wanted; i++) {
        const byte = bytes[start + i] ?? 0;
        const unit = i < length ? text.charCodeAt(i) : suffix.charCodeAt(i - length);
        const isPlain = byte !== BACKSLASH && byte < 0x80;
        if (isPlain && byte === unit) continue;
        order = isPlain ? byte - unit : compareText(this.key(first + middle), text + suffix);
        break;
      }
      if (order === 0) return middle;
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return ~low;
  }

  /** Puts the members from `first` on into Go's order, and gives those that repeat the key before them. */
  sort(first: number): number[] {
    const { spans, strings } = this;
    const compare = (a: number, b: number): number =>
      strings.compare(spans[a] ?? 0, spans[a + KEY_END] ?? 0, spans[b] ?? 0, spans[b + KEY_END] ?? 0);
    const start = first * WIDTH;
    const end = this.count * WIDTH;
    const order: number[] = [];
    for (let at = start; at < end; at += WIDTH) order.push(at);
    order.sort(compare);

    if (this.scratch.length < end - start) this.scratch = new Int32Array((end - start) * 2);
    const { scratch } = this;
    let filled = 0;
    for (const at of order) for (let i = 0; i < WIDTH; i++) scratch[filled++] = spans[at + i] ?? 0;
    for (let i = 0; i < filled; i++) spans[start + i] = scratch[i] ?? 0;
    const repeated: number[] = [];
    for (let at = start + WIDTH; at < end; at += WIDTH) {
      if (compare(at - WIDTH, at) === 0) repeated.push(at / WIDTH);
    }
    return repeated;
  }
}
