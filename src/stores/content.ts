import type { Content } from "./store.js";

/** The content in one piece, for a digest, a comparison, or a request that needs its length first. */
export function gather(content: Content): Buffer {
  const chunks: Buffer[] = [];
  content((chunk) => chunks.push(Buffer.from(chunk)));
  return Buffer.concat(chunks);
}

export function contentOf(bytes: Buffer): Content {
  return (sink) => {
    sink(bytes);
  };
}
