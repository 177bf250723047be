import type { Located } from "./fold.js";
import { formatParagraphs } from "./paragraphs.js";
import type { Style } from "./style.js";
import { asText } from "./wrap.js";

export { locate } from "./fold.js";

export function formatDiagnostics(located: readonly Located[], style: Style): string {
  return asText(formatParagraphs(located, { style, columns: undefined, verbose: false }));
}
