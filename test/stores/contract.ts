// What every store must do. A store's own test file calls `describeStore`, and adds only what is special to it.
import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { LockHeld, type LockRecord, type Store } from "../../src/stores/store.js";
import { Refusal } from "../../src/system/errors.js";

/** One place for a state, empty at first and used by one test only. */
export interface Place {
  /** A new store on this place, as another run would open it. */
  open(): Store | Promise<Store>;
  /** Stores these bytes as Terraform would, without the store under test. */
  put(bytes: Buffer): unknown;
  /** What Terraform would read there now, without the store under test. */
  get(): Buffer | undefined | Promise<Buffer | undefined>;
  /** Makes the request at this position from now fail, counting from 0. It gives a way to ask whether one did. */
  failRequest?(position: number, fault: string): () => boolean;
  /** Removes a lock as `terraform force-unlock` would. Without it, no fault may leave a lock behind. */
  forceUnlock?(): unknown;
}

export interface Traits {
  /** Whether a lock is configured. */
  readonly locks: boolean;
  /** Whether `write` notices that another program wrote after `read`. */
  readonly noticesChange: boolean;
  /** The faults that `failRequest` knows. Each is tried at each request in turn. */
  readonly faults?: readonly string[];
}

const state = (serial: number, filler: string) =>
  Buffer.from(`{"version": 4, "serial": ${serial}, "lineage": "contract", "filler": "${filler}"}\n`);
const SECRET = "hunter2-é";
export const OLD = state(1, `${SECRET} in the longer and older state`);
export const NEW = state(2, SECRET);

export function lockRecord(who = "tester@contract"): LockRecord {
  return {
    ID: randomUUID(),
    Operation: "tfstate-upgrade",
    Info: "",
    Who: who,
    Version: "0.0.0",
    Created: new Date().toISOString(),
    Path: "",
  };
}

/** The calls that a run makes, in its order. It gives whatever was thrown. */
async function replace(store: Store, bytes: Buffer): Promise<unknown[]> {
  const thrown = [];
  let lock;
  try {
    lock = await store.lock(lockRecord());
    const stored = await store.read();
    await store.recover?.();
    if (!stored?.equals(bytes)) await store.write(bytes);
    expect((await store.read())?.equals(bytes), "what is read back").toBe(true);
  } catch (error) {
    thrown.push(error);
  }
  await lock?.release().catch((error) => thrown.push(error));
  return thrown;
}

export function describeStore(name: string, createPlace: () => Place | Promise<Place>, traits: Traits): void {
  const placeWith = async (bytes: Buffer) => {
    const place = await createPlace();
    await place.put(bytes);
    return place;
  };

  describe(`${name} as a store`, () => {
    it("reads nothing where there is no state, and leaves none there", async () => {
      const place = await createPlace();
      expect(await (await place.open()).read()).toBeUndefined();
      expect(await place.get()).toBeUndefined();
    });

    it("reads the stored bytes without a lock, even if they are no text", async () => {
      const bytes = Buffer.concat([OLD, Buffer.from([0xff, 0x00, 0x0d, 0x0a])]);
      expect(await (await (await placeWith(bytes)).open()).read()).toEqual(bytes);
    });

    it("replaces a state, reads it back, and can put the first one there again", async () => {
      const place = await placeWith(OLD);
      for (const bytes of [NEW, OLD]) {
        expect(await replace(await place.open(), bytes)).toEqual([]);
        expect(await place.get()).toEqual(bytes);
      }
    });

    it("carries a state of a megabyte", async () => {
      const place = await placeWith(OLD);
      const large = state(2, Array.from({ length: 30_000 }, () => randomUUID()).join(""));
      expect(await replace(await place.open(), large)).toEqual([]);
      expect((await place.get()).equals(large)).toBe(true);
    });

    if (traits.noticesChange) {
      it("refuses to write over what another program wrote after the read", async () => {
        const place = await placeWith(OLD);
        const store = await place.open();
        const lock = await store.lock(lockRecord());
        await store.read();
        const theirs = state(9, "theirs");
        await place.put(theirs);
        await expect(store.write(NEW)).rejects.toMatchObject({
          diagnostic: { code: "state-changed" },
        });
        await lock?.release();
        expect(await place.get()).toEqual(theirs);
      });
    }

    if (traits.locks) describeLock(placeWith);
    else {
      it("says that it has no lock", async () => {
        expect(await (await (await placeWith(OLD)).open()).lock(lockRecord())).toBeUndefined();
      });
    }

    for (const fault of traits.faults ?? []) describeFault(fault, placeWith);
  });
}

function describeLock(placeWith: (bytes: Buffer) => Promise<Place>): void {
  it("lets one run hold the lock at a time, and names it to the others", async () => {
    const place = await placeWith(OLD);
    const [first, second] = [await place.open(), await place.open()];
    const held = await first.lock(lockRecord("first@contract"));
    expect(held.id).not.toBe("");
    // A refused attempt must leave the lock with its holder, so the second is refused too.
    for (let attempt = 0; attempt < 2; attempt++) {
      const refusal = await second.lock(lockRecord()).catch((error) => error);
      expect(refusal).toBeInstanceOf(LockHeld);
      expect(refusal.holder.Who).toBe("first@contract");
    }
    expect(await second.read()).toEqual(OLD);
    await held.release();
    await (await second.lock(lockRecord())).release();
    expect(await place.get()).toEqual(OLD);
  });

  it("still holds the lock after a write", async () => {
    const place = await placeWith(OLD);
    const store = await place.open();
    const held = await store.lock(lockRecord("first@contract"));
    await store.read();
    await store.write(NEW);
    await store.read();
    await expect((await place.open()).lock(lockRecord())).rejects.toMatchObject({
      holder: { Who: "first@contract" },
    });
    await held.release();
    expect(await replace(await place.open(), OLD)).toEqual([]);
  });

  it("never releases another's lock", async () => {
    const place = await placeWith(OLD);
    const ours = await (await place.open()).lock(lockRecord());
    await ours.release();
    const theirs = await (await place.open()).lock(lockRecord("second@contract"));
    await ours.release().catch((error) => expect(error).toBeInstanceOf(Refusal));
    await expect((await place.open()).lock(lockRecord())).rejects.toMatchObject({
      holder: { Who: "second@contract" },
    });
    await theirs.release();
  });
}

function describeFault(fault: string, placeWith: (bytes: Buffer) => Promise<Place>): void {
  it(`leaves a whole state, and no lock that it doesn't own up to, after "${fault}" at each request`, async () => {
    for (let position = 0; ; position++) {
      const at = `request ${position}`;
      const place = await placeWith(OLD);
      const store = await place.open();
      const hasFailed = place.failRequest(position, fault);
      const thrown = await replace(store, NEW);
      if (!hasFailed()) {
        expect(position, "the number of requests").toBeGreaterThan(0);
        expect(thrown, "with no fault").toEqual([]);
        return;
      }

      for (const error of thrown) expect(error, at).toBeInstanceOf(Refusal);
      const diagnostics = (thrown as Refusal[]).map(({ diagnostic }) => diagnostic);
      expect(JSON.stringify(diagnostics), at).not.toContain("hunter2");
      expect(thrown.length > 0 ? [OLD, NEW] : [NEW], at).toContainEqual(await place.get());
      if (diagnostics.some(({ code }) => code === "unlock-failed")) await place.forceUnlock?.();

      expect(await replace(await place.open(), NEW), `the run after ${at}`).toEqual([]);
      expect(await place.get(), at).toEqual(NEW);
    }
  });
}
