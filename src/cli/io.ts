import type { Style } from "../report/style.js";

export interface Channel {
  readonly isTerminal: boolean;
  /** The width of a terminal, if it tells. */
  readonly columns?: number | undefined;
  readonly write: (text: string) => void;
}

/** The process, as far as the command talks to it in text. */
export interface Io {
  readonly inputIsTerminal: () => boolean;
  readonly out: Channel;
  readonly err: Channel;
  /** From this call on, a signal aborts the result, with its name as the reason, instead of ending the process. */
  readonly catchSignals: () => AbortSignal;
  /** The style for a terminal that may be coloured. */
  readonly colours: () => Promise<Style>;
}
