import { fchmodSync, fchownSync, fstatSync, type Stats } from "node:fs";
import { diagnose, type Diagnostic } from "../../diagnostics/diagnostic.js";
import { errorCode, refusing } from "../../system/errors.js";
import type { Libc } from "../../system/libc.js";

export const PRIVATE_MODE = 0o600;

/** Gives a new file the owner of the state, and its group too unless only root could. */
export function keepOwner(descriptor: number, { uid, gid }: Stats): void {
  const own = fstatSync(descriptor);
  if (own.uid !== uid) {
    refusing(
      () => diagnose("not-the-owner", "", uid),
      () => {
        fchownSync(descriptor, uid, -1);
      },
    );
  }
  try {
    if (own.gid !== gid) fchownSync(descriptor, -1, gid);
  } catch (error) {
    // EINVAL comes in a container whose user namespace doesn't map the group.
    if (errorCode(error) !== "EPERM" && errorCode(error) !== "EINVAL") throw error;
  }
}

/** Gives a new file the mode and ACL of the state. Where it can't, it gives less and says so, and never more. */
export function keepAccess(from: number, to: number, libc: Libc | undefined): Diagnostic | undefined {
  const { mode, gid } = fstatSync(from);
  if (!libc) {
    // Beside an ACL, the bits of the group are the most that any named user gets.
    fchmodSync(to, mode & 0o700);
    const isNarrowed = (mode & 0o077) !== 0 && process.platform !== "win32";
    return isNarrowed ? diagnose("access-narrowed", "", "its ACL can't be read here") : undefined;
  }

  const isGroupKept = fstatSync(to).gid === gid;
  const acl = libc.readAcl(from);
  // An ACL sets the mode. Where there is none, this removes any that the folder has handed down.
  libc.writeAcl(to, acl && !isGroupKept ? aclForAnotherGroup(acl) : acl);
  if (!acl) fchmodSync(to, isGroupKept ? mode & 0o7777 : modeForAnotherGroup(mode));
  if (isGroupKept) libc.copyOtherAcl(from, to);
  const isNarrowed = !isGroupKept && (acl !== undefined || modeForAnotherGroup(mode) !== (mode & 0o777));
  return isNarrowed
    ? diagnose("access-narrowed", "", `only its members can give a file to the group ${String(gid)}`)
    : undefined;
}

/** The old group's members now count as others, and some others as the group, so each gets what both had. */
function modeForAnotherGroup(mode: number): number {
  const shared = (mode >> 3) & mode & 0o7;
  return (mode & 0o700) | (shared << 3) | shared;
}

// After its header, an ACL has entries of a 16-bit tag, 16 bits of permissions and a 32-bit ID.
const [HEADER_BYTES, ENTRY_BYTES] = [4, 8];
const [OWNING_GROUP, MASK, OTHERS] = [0x04, 0x10, 0x20];

/** Named users and groups keep their entries. The new group gets nothing, and others no more than the old group had. */
function aclForAnotherGroup(original: Buffer): Buffer {
  const acl = Buffer.from(original);
  let ofOldGroup = 0o7;
  // The system keeps the entries in the order of their tags, so that for others is the last.
  for (let entry = HEADER_BYTES; entry < acl.length; entry += ENTRY_BYTES) {
    const [tag, permissions] = [acl.readUInt16LE(entry), acl.readUInt16LE(entry + 2)];
    if (tag === OWNING_GROUP || tag === MASK) ofOldGroup &= permissions;
    if (tag === OWNING_GROUP) acl.writeUInt16LE(0, entry + 2);
    if (tag === OTHERS) acl.writeUInt16LE(permissions & ofOldGroup, entry + 2);
  }
  return acl;
}
