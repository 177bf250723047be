/** Terraform's own record of who holds a lock, under the names that it stores. */
export interface LockRecord {
  readonly ID: string;
  readonly Operation: string;
  readonly Info: string;
  readonly Who: string;
  readonly Version: string;
  readonly Created: string;
  readonly Path: string;
}

const FIELDS = ["ID", "Operation", "Info", "Who", "Version", "Created", "Path"] as const;
const LONGEST_FIELD = 200;

/** Whatever is usable of a stored lock record. A damaged one is a lock all the same. */
export function parseLockRecord(stored: string | Buffer | undefined): Partial<LockRecord> {
  try {
    const parsed = JSON.parse(String(stored)) as Record<string, unknown>;
    const fields = FIELDS.flatMap((name) => {
      const value = parsed[name];
      return typeof value === "string" ? [[name, value.slice(0, LONGEST_FIELD)] as const] : [];
    });
    return Object.fromEntries(fields);
  } catch {
    return {};
  }
}

/** Another program holds the lock. Its record may be missing or damaged. */
export class LockHeld extends Error {
  constructor(readonly holder: Partial<LockRecord>) {
    super("The state is locked.");
  }
}

export interface Lock {
  /** What `terraform force-unlock` takes. */
  readonly id: string;
  /** Releases this lock and never another's. It rejects if the lock may still be held. */
  readonly release: () => Promise<void>;
}

/**
 * The place where one state lives. It moves bytes and holds a lock; lineage, serial, backups, waiting and signals are
 * handled above it. Every method ends in bounded time, and fails with a `Refusal` that holds no secret.
 */
export interface Store {
  /** How reports name the state: a path, or a URL such as `s3://BUCKET/KEY`. */
  readonly name: string;
  /**
   * Tries once to take Terraform's own lock, and throws `LockHeld` if another has it. After any other failure, no lock
   * of ours is left behind, or the refusal says how to release it. Nothing, where no lock is configured.
   */
  readonly lock: (record: LockRecord) => Promise<Lock | undefined>;
  /** The state as Terraform would parse it: joined and unpacked. Nothing, if there is none. */
  readonly read: () => Promise<Buffer | undefined>;
  /** Replaces what `read` last gave, wholly or not at all. Where it can tell that this has changed, it refuses. */
  readonly write: (bytes: Buffer) => Promise<void>;
  /** Finishes what a killed run left half done. It runs under the lock, after `read`, even on a current state. */
  readonly recover?: () => Promise<void>;
}
