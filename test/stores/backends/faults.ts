// Runs lock, read, write and unlock on a store with a fault at each request in turn.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { PACE } from "../../../src/stores/backends/attempt.js";
import type { Store } from "../../../src/stores/store.js";
import { Refusal } from "../../../src/system/errors.js";
import { lockRecord } from "../contract.js";
import { FAULTS, SERVER_WORDS, startProxy, type Fault, type Seen } from "./proxy.js";

export const OLD = Buffer.from('{"version": 3, "serial": 1, "lineage": "old-value"}\n');
export const NEW = Buffer.from('{"version": 4, "serial": 2, "lineage": "new-value"}\n');

export { lockRecord };

/** Makes retries follow one another at once, in the tests of the enclosing block. */
export function withoutPauses(): void {
  const { pauses } = PACE;
  beforeAll(() => void (PACE.pauses = [0, 0]));
  afterAll(() => void (PACE.pauses = pauses));
}

export interface Subject {
  /** A store that reaches the server through the proxy. */
  readonly store: Store;
  /** The bytes as Terraform would read them, past the proxy. It throws if Terraform couldn't. */
  readonly stored: () => Promise<Buffer | undefined>;
  /** Asked past the proxy. */
  readonly isLocked: () => Promise<boolean>;
  /** For a store that writes in two steps: what the next run does after an outage that lasted. */
  readonly finish?: () => Promise<void>;
}

/** `create` puts `bytes` in a new place on the server, and opens a store on it at `proxyUrl`. */
export function describeFaults(
  name: string,
  upstream: () => string,
  create: (proxyUrl: string, bytes: Buffer) => Promise<Subject>,
): void {
  async function run(faultAt: (seen: Seen) => Fault | undefined) {
    const proxy = await startProxy(upstream());
    try {
      const subject = await create(proxy.url, OLD);
      proxy.seen.length = 0;
      proxy.faultAt = faultAt;
      const errors = await upgrade(subject.store);
      return { subject, errors, requests: [...proxy.seen] };
    } finally {
      proxy.close();
    }
  }

  describe(`${name}, with a fault at each request in turn`, () => {
    withoutPauses();
    let requests: Seen[] = [];
    beforeAll(async () => {
      const clean = await run(() => undefined);
      expect(clean.errors).toEqual([]);
      expect(await clean.subject.stored()).toEqual(NEW);
      requests = clean.requests;
      expect(requests.length).toBeGreaterThan(1);
    });

    const cases = FAULTS.flatMap((fault) =>
      (["once", "from then on"] as const).map((span) => [fault, span] as const),
    );
    it.each(cases)("%s, %s", async (fault, span) => {
      for (const { number, method, url } of requests) {
        const where = `request ${number}: ${method} ${url}`;
        const { subject, errors } = await run((seen) =>
          seen.number === number || (span !== "once" && seen.number > number) ? fault : undefined,
        );
        for (const error of errors) expect(error, where).toBeInstanceOf(Refusal);
        const messages = errors.map((error) => (error as Refusal).diagnostic.message).join("\n");
        expect(messages, where).not.toMatch(new RegExp(`${SERVER_WORDS}|old-value|new-value`));
        if (span === "once" && fault !== "refuse") expect(messages, where).toBe("");
        if (await subject.isLocked()) expect(messages, where).toMatch(/terraform force-unlock \S/);

        if (span !== "once" && errors.length > 0) await subject.finish?.();
        const whole = errors.length === 0 ? [NEW] : [OLD, NEW];
        expect(whole.map(String), where).toContain(String(await subject.stored()));
      }
    });
  });
}

/** Gives what was thrown. */
export async function upgrade(store: Store, bytes = NEW): Promise<unknown[]> {
  const errors: unknown[] = [];
  let lock;
  try {
    lock = await store.lock(lockRecord());
    await store.read();
    await store.recover?.();
    await store.write(bytes);
  } catch (error) {
    errors.push(error);
  }
  await lock?.release().catch((error: unknown) => errors.push(error));
  return errors;
}
