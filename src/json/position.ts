export interface Position {
  readonly line: number;
  readonly column: number;
}

const LINE_FEED = 0x0a;

/** Turns byte offsets, given in ascending order, into lines and columns in one pass over the text. */
export function createLocator(bytes: Uint8Array): (offset: number) => Position {
  let reached = 0;
  let line = 1;
  let column = 1;
  return (offset) => {
    for (; reached < offset; reached++) {
      const byte = bytes[reached] ?? 0;
      if (byte === LINE_FEED) {
        line++;
        column = 1;
      } else if (!continuesCharacter(byte)) column++;
    }
    return { line, column };
  };
}

function continuesCharacter(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}
