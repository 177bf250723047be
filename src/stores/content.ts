import type { Content } from "./store.js";

export function contentOf(bytes: Buffer): Content {
  return (sink) => {
    sink(bytes);
  };
}
