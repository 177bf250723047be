const INDENT = "  ";

/** A command in backticks counts as one word, so that it can be copied in one piece. */
const WORD = /(?:`[^`]*`|\S)+/g;

/** Breaks text between words, and indents the lines after the first. A longer word gets a line to itself. */
export function wrap(text: string, columns: number | undefined, words = WORD): string[] {
  if (columns === undefined || text.length <= columns) return [text];
  const lines: string[] = [];
  let [start, end] = [0, 0];
  for (const { index, 0: word } of text.matchAll(words)) {
    const room = columns - (lines.length > 0 ? INDENT.length : 0);
    if (end > start && index + word.length - start > room) {
      lines.push(text.slice(start, end));
      start = index;
    }
    end = index + word.length;
  }
  return [...lines, text.slice(start)].map((line, position) => (position > 0 ? INDENT + line : line));
}

/** Wraps a line that starts with a label, and colours the label once the widths are settled. */
export function labelled(
  label: string,
  coloured: string,
  rest: string,
  columns: number | undefined,
): string[] {
  const [first = "", ...others] = wrap(label + rest, columns);
  return [first.startsWith(label) ? coloured + first.slice(label.length) : first, ...others];
}

export function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
