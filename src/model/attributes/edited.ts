import type { ObjectSlice } from "../../json/slice.js";
import { compareText } from "../../util/order.js";

/** One key that a pass has set, or removed where it has no text. */
interface Change {
  readonly key: string;
  readonly text: string | undefined;
  /** The entries of the input that it replaces: one, or none. */
  readonly from: number;
  readonly to: number;
}

/** Flat attributes after an edit: those of the input, still undecoded, and the changes in Go's order of their keys. */
export class Edited {
  readonly size: number;
  /** For each change, the position after it. */
  private readonly ends: number[] = [];

  constructor(
    readonly input: ObjectSlice | undefined,
    readonly changes: readonly Change[],
  ) {
    let growth = 0;
    for (const { text, from, to } of changes) {
      growth += (text === undefined ? 0 : 1) - (to - from);
      this.ends.push(to + growth);
    }
    this.size = (input?.size ?? 0) + growth;
  }

  /** A copy in which each of these keys is set, or removed where it maps to `undefined`. */
  with(texts: ReadonlyMap<string, string | undefined>): Edited {
    const { input } = this;
    const changes = this.changes.filter(({ key }) => !texts.has(key));
    texts.forEach((text, key) => {
      const found = input?.search(key) ?? ~0;
      changes.push(
        found < 0 ? { key, text, from: ~found, to: ~found } : { key, text, from: found, to: found + 1 },
      );
    });
    changes.sort((a, b) => a.from - b.from || compareText(a.key, b.key));
    return new Edited(input, changes);
  }

  /** As that of a slice. */
  search(key: string, suffix = ""): number {
    const found = this.input?.search(key, suffix) ?? ~0;
    const inInput = found < 0 ? ~found : found;
    let low = 0;
    for (let high = this.changes.length; low < high;) {
      const middle = (low + high) >>> 1;
      const { from = 0, key: changed = "", text } = this.changes[middle] ?? {};
      // Only a key that falls between the same two entries of the input has to be compared.
      const order = from - inInput || compareText(changed, key + suffix);
      if (order === 0) {
        const position = inInput + this.growthBefore(middle);
        return text === undefined ? ~position : position;
      }
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    const position = inInput + this.growthBefore(low);
    return found < 0 ? ~position : position;
  }

  keyAt(position: number): string {
    const entry = this.entryAt(position);
    return typeof entry === "number" ? (this.input?.keyAt(entry) ?? "") : entry.key;
  }

  textAt(position: number): string {
    const entry = this.entryAt(position);
    return (typeof entry === "number" ? this.input?.textAt(entry) : entry.text) ?? "";
  }

  hasTextAt(position: number): boolean {
    return this.textAt(position) !== "";
  }

  /** The change that set the entry at a position, or else the entry's position in the input. */
  private entryAt(position: number): Change | number {
    const { ends } = this;
    let low = 0;
    for (let high = ends.length; low < high;) {
      const middle = (low + high) >>> 1;
      if ((ends[middle] ?? 0) <= position) low = middle + 1;
      else high = middle;
    }
    const change = low < ends.length && ends[low] === position + 1 ? this.changes[low] : undefined;
    return change?.text === undefined ? position - this.growthBefore(low) : change;
  }

  /** How many entries the first `count` changes add. */
  private growthBefore(count: number): number {
    return count === 0 ? 0 : (this.ends[count - 1] ?? 0) - (this.changes[count - 1]?.to ?? 0);
  }
}
