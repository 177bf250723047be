import type { Target } from "../options/declarations.js";
import type { Style } from "./style.js";

/** How the user wants a run shown, and what of the run decides the next step. */
export interface View {
  readonly style: Style;
  /** The terminal's width. Without one, no line is wrapped. */
  readonly columns: number | undefined;
  readonly quiet: boolean;
  readonly verbose: boolean;
  readonly target: Target;
  readonly verify: boolean;
}
