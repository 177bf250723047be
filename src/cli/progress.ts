import { printable } from "../util/text.js";
import type { Channel } from "./io.js";

const FIRST_AFTER_MS = 300;
const EVERY_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** What the run is doing, on one line of a terminal. A run that ends quickly never shows it. */
export class Progress {
  private dueAt = Date.now() + FIRST_AFTER_MS;
  private timer: NodeJS.Timeout | undefined;
  private isShown = false;

  constructor(private readonly terminal: Channel | undefined) {}

  show(activity: string): void {
    const { terminal } = this;
    if (!terminal) return;
    const draw = (): void => {
      // A line that wraps can't be erased.
      const line = printable(activity).slice(0, (terminal.columns ?? 80) - 1);
      this.dueAt = Date.now() + EVERY_MS;
      this.isShown = true;
      this.write(ERASE_LINE + line);
    };
    clearTimeout(this.timer);
    if (Date.now() >= this.dueAt) draw();
    else this.timer = setTimeout(draw, this.dueAt - Date.now());
  }

  clear(): void {
    clearTimeout(this.timer);
    if (this.isShown) this.write(ERASE_LINE);
    this.isShown = false;
  }

  private write(text: string): void {
    try {
      this.terminal?.write(text);
    } catch {
      // A terminal that has gone must not stop a run that still holds locks.
    }
  }
}
