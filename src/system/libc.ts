import { constants } from "node:os";
import type Koffi from "koffi";

/** The calls of the C library that Node lacks. One that fails throws as Node's own do. */
export interface Libc {
  /** Takes a lock that excludes Terraform's, and lasts until this descriptor closes. False, if another holds one. */
  readonly tryLock: (descriptor: number) => boolean;
  /** Whether the file is open through any other descriptor. Nothing, where the system can't tell. */
  readonly isOpenElsewhere: (descriptor: number) => boolean | undefined;
  /** A POSIX ACL, in the bytes of Linux. */
  readonly readAcl: (descriptor: number) => Buffer | undefined;
  readonly writeAcl: (descriptor: number, acl: Buffer | undefined) => void;
  /** Copies an ACL of NFS 4 or macOS, if there is one. */
  readonly copyOtherAcl: (from: number, to: number) => void;
}

const { EACCES, EAGAIN, ENODATA, ENOTSUP } = constants.errno;

let loading: Promise<Libc | undefined> | undefined;

/** Nothing, on Windows and wherever the native library is missing or doesn't load. */
export function loadLibc(): Promise<Libc | undefined> {
  return (loading ??= bindLibc());
}

async function bindLibc(): Promise<Libc | undefined> {
  if (process.platform === "win32") return undefined;
  const koffi = await import("koffi").then(
    (library) => library.default,
    () => undefined,
  );
  return koffi && (process.platform === "linux" ? bindLinux(koffi) : bindBsd(koffi));
}

type Call = (...args: unknown[]) => number;

/** A call that gives -1 after one of the expected errors, and throws after any other. */
function bind(koffi: typeof Koffi, declaration: string, ...expected: number[]): Call {
  const call = koffi.load(null).func(declaration) as Call;
  return (...args) => {
    const result = call(...args);
    const errno = koffi.errno();
    if (result >= 0 || expected.includes(errno)) return result;
    throw Object.assign(new Error(declaration), { errno: -errno });
  };
}

const [F_SETSIG, F_OFD_SETLK, F_SETLEASE] = [10, 37, 1024];
const [F_WRLCK, F_UNLCK] = [1, 2];
const POSIX_ACL = "system.posix_acl_access";
const NFS_ACL = "system.nfs4_acl";
const LARGEST_ATTRIBUTE = 65536;

function bindLinux(koffi: typeof Koffi): Libc {
  const lock = bind(koffi, "int fcntl(int, int, ...)", EAGAIN, EACCES);
  const lease = bind(koffi, "int fcntl(int, int, ...)", EAGAIN);
  const get = bind(koffi, "long fgetxattr(int, const char *, void *, size_t)", ENODATA, ENOTSUP);
  const set = bind(koffi, "int fsetxattr(int, const char *, const void *, size_t, int)");
  const remove = bind(koffi, "int fremovexattr(int, const char *)");
  const read = (descriptor: number, name: string): Buffer | undefined => {
    const value = Buffer.allocUnsafe(LARGEST_ATTRIBUTE);
    const length = get(descriptor, name, value, value.length);
    return length < 0 ? undefined : value.subarray(0, length);
  };
  // In every layout of `struct flock` the type comes first, and zeros for the rest mean the whole file.
  const wholeFile = new Int16Array(32).fill(F_WRLCK, 0, 1);

  return {
    // Terraform's plain kind of lock would be lost when any other descriptor of the file closes.
    tryLock: (descriptor) => lock(descriptor, F_OFD_SETLK, "void *", wholeFile) === 0,
    isOpenElsewhere(descriptor) {
      try {
        // Only the sole user of a file gets a write lease. An open during it sends a signal, which must be harmless.
        lease(descriptor, F_SETSIG, "int", constants.signals.SIGURG);
        if (lease(descriptor, F_SETLEASE, "int", F_WRLCK) < 0) return true;
        lease(descriptor, F_SETLEASE, "int", F_UNLCK);
        return false;
      } catch {
        return undefined;
      }
    },
    readAcl: (descriptor) => read(descriptor, POSIX_ACL),
    writeAcl(descriptor, acl) {
      if (acl) set(descriptor, POSIX_ACL, acl, acl.length, 0);
      else if (read(descriptor, POSIX_ACL)) remove(descriptor, POSIX_ACL);
    },
    copyOtherAcl(from, to) {
      const acl = read(from, NFS_ACL);
      if (acl) set(to, NFS_ACL, acl, acl.length, 0);
    },
  };
}

const [LOCK_EX, LOCK_NB] = [2, 4];
const COPYFILE_ACL = 1;

/** On macOS and the BSDs, `flock` and Terraform's `fcntl` exclude each other. */
function bindBsd(koffi: typeof Koffi): Libc {
  const flock = bind(koffi, "int flock(int, int)", EAGAIN);
  return {
    tryLock: (descriptor) => flock(descriptor, LOCK_EX | LOCK_NB) === 0,
    isOpenElsewhere: () => undefined,
    readAcl: () => undefined,
    writeAcl: () => undefined,
    copyOtherAcl(from, to) {
      if (process.platform !== "darwin") return;
      bind(koffi, "int fcopyfile(int, int, void *, uint32_t)", ENOTSUP)(from, to, null, COPYFILE_ACL);
    },
  };
}
