import { addAbortListener } from "node:events";

/** Stops waiting for a request that changes nothing as soon as a signal comes. It rejects with the signal's reason. */
export async function abandonOn<T>(signal: AbortSignal | undefined, request: Promise<T>): Promise<T> {
  if (!signal) return request;
  let listening: Disposable | undefined;
  const aborted = new Promise<never>((_, reject) => {
    listening = addAbortListener(signal, () => {
      reject(signal.reason as Error);
    });
  });
  try {
    return await Promise.race([request, aborted]);
  } finally {
    listening?.[Symbol.dispose]();
  }
}
