import { diagnose, type Diagnostic } from "../diagnostics/diagnostic.js";
import { Refusal } from "../system/errors.js";
import type { Candidate } from "./candidate.js";

export interface VerifierOptions {
  /** A path, or a name on the PATH. The default is `terraform`, then `tofu`. */
  readonly program?: string | undefined;
  readonly signal: AbortSignal;
  /** Hears what is being done for a state, in a few printable words. */
  readonly onProgress?: (name: string, activity: string) => void;
}

export interface Verifier {
  /** Calls may overlap. One rejects only with the reason of the signal, once its programs have ended. */
  readonly verify: (candidate: Candidate) => Promise<Diagnostic[]>;
  /** Removes everything temporary. */
  readonly close: () => Promise<void>;
}

/** Finds the program, and rejects with a `Refusal` if there is none that will do. */
export function openVerifier({ program = "terraform" }: VerifierOptions): Promise<Verifier> {
  return Promise.reject(new Refusal(diagnose("verify-no-program", "", program)));
}
