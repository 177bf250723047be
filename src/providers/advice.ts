import type { AttributeView } from "../model/attributes/view.js";

// Conditions for the `when` of advice.

export function lacksText(pattern: string): (attributes: AttributeView) => boolean {
  return (attributes) => attributes.paths(pattern).some((path) => attributes.text(path) === "");
}

/** For advice that only silences the catalogue's entry on the same argument. */
export function never(): boolean {
  return false;
}
