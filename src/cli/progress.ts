import type { Channel } from "./io.js";

const FIRST_AFTER_MS = 300;
const EVERY_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** A counter on one line of a terminal. A run that ends quickly never shows it. */
export class Progress {
  private dueAt = Date.now() + FIRST_AFTER_MS;
  private isShown = false;

  constructor(private readonly terminal: Channel | undefined) {}

  show(activity: string, position: number, total: number): void {
    if (!this.terminal || Date.now() < this.dueAt) return;
    this.terminal.write(`${ERASE_LINE}${activity} ${String(position)} of ${String(total)}`);
    this.dueAt = Date.now() + EVERY_MS;
    this.isShown = true;
  }

  clear(): void {
    if (this.isShown) this.terminal?.write(ERASE_LINE);
    this.isShown = false;
  }
}
