import type { Style } from "../report/style.js";

export interface Channel {
  readonly isTerminal: boolean;
  readonly write: (text: string) => void;
}

/** The process, as far as the command talks to it in text. */
export interface Io {
  readonly inputIsTerminal: () => boolean;
  readonly out: Channel;
  readonly err: Channel;
  /** The style for a terminal that may be coloured. */
  readonly colours: () => Promise<Style>;
}
