import type { Strings } from "./strings.js";

/** Each member takes four numbers: the start and end of its key, then of its value. */
const WIDTH = 4;
/** Set on an end offset when Go would write that token differently. The input limit leaves this bit free. */
const REWRITE = 1 << 30;

/** Where the members of undecoded objects lie in the input. One index serves a whole document. */
export class MemberIndex {
  count = 0;
  private spans = new Int32Array(1024 * WIDTH);

  constructor(
    readonly bytes: Buffer,
    readonly strings: Strings,
  ) {}

  static endOf(offset: number, inGoForm: boolean): number {
    return inGoForm ? offset : offset | REWRITE;
  }

  add(keyStart: number, keyEnd: number, valueStart: number, valueEnd: number): void {
    const at = this.count++ * WIDTH;
    if (at === this.spans.length) {
      // Pages that are never written cost nothing, so a large step saves copies without costing memory.
      const larger = new Int32Array(at * 4);
      larger.set(this.spans);
      this.spans = larger;
    }
    const { spans } = this;
    spans[at] = keyStart;
    spans[at + 1] = keyEnd;
    spans[at + 2] = valueStart;
    spans[at + 3] = valueEnd;
  }

  keyStart(member: number): number {
    return this.spans[member * WIDTH] ?? 0;
  }

  keyEnd(member: number): number {
    return (this.spans[member * WIDTH + 1] ?? 0) & ~REWRITE;
  }

  valueStart(member: number): number {
    return this.spans[member * WIDTH + 2] ?? 0;
  }

  valueEnd(member: number): number {
    return (this.spans[member * WIDTH + 3] ?? 0) & ~REWRITE;
  }

  inGoForm(member: number): boolean {
    return (((this.spans[member * WIDTH + 1] ?? 0) | (this.spans[member * WIDTH + 3] ?? 0)) & REWRITE) === 0;
  }

  key(member: number): string {
    return this.strings.decode(this.keyStart(member), this.keyEnd(member));
  }

  /** The first member from `from` on whose key doesn't come after the one before it, or -1. */
  firstOutOfOrder(from: number): number {
    for (let member = from; member < this.count; member++) {
      if (this.compare(member - 1, member) >= 0) return member;
    }
    return -1;
  }

  /** Puts the members from `first` on into Go's order. Equal keys keep their order. */
  sort(first: number): void {
    const order: number[] = [];
    for (let member = first; member < this.count; member++) order.push(member);
    order.sort((a, b) => this.compare(a, b));
    const { spans } = this;
    const sorted: number[] = [];
    for (const member of order) for (let i = 0; i < WIDTH; i++) sorted.push(spans[member * WIDTH + i] ?? 0);
    spans.set(sorted, first * WIDTH);
  }

  private compare(a: number, b: number): number {
    return this.strings.compare(this.keyStart(a), this.keyEnd(a), this.keyStart(b), this.keyEnd(b));
  }
}
