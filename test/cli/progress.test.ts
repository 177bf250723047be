import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Progress } from "../../src/cli/progress.js";

function onTerminal() {
  const written = [];
  return {
    written,
    progress: new Progress({ isTerminal: true, columns: 20, write: (text) => written.push(text) }),
  };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("shows nothing of a run that ends quickly", () => {
  const { progress, written } = onTerminal();
  progress.show("Checking 1 of 3");
  progress.clear();
  vi.advanceTimersByTime(5000);
  expect(written).toEqual([]);
});

it("shows the latest activity while a run waits, as text on one line, and clears it", () => {
  const { progress, written } = onTerminal();
  progress.show("Checking 1 of 3");
  progress.show("Planning: \x1b[2J and a long name");
  vi.advanceTimersByTime(500);
  progress.clear();
  expect(written).toEqual(["\r\x1b[KPlanning: \\u001b[2J", "\r\x1b[K"]);
});
