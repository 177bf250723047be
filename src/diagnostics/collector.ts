import { hasErrors, type Diagnostic, type Outcome } from "./diagnostic.js";

/** Gathers the diagnostics of passes that run one after another. */
export class Collector {
  readonly diagnostics: Diagnostic[] = [];

  add(diagnostics: readonly Diagnostic[]): void {
    // Spreading them into `push` would overflow the stack on a state with very many.
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
  }

  take<T>({ value, diagnostics }: Outcome<T>): T {
    this.add(diagnostics);
    return value;
  }

  get failed(): boolean {
    return hasErrors(this.diagnostics);
  }
}
