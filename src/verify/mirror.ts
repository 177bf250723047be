import { constants, symlinkSync, type Stats } from "node:fs";
import { access, copyFile, lstat, mkdir, readdir, readlink, realpath, rm, symlink } from "node:fs/promises";
import { basename, dirname, join, parse, relative, sep } from "node:path";

/** States and their backups stay links, so that their secrets are not spread, and a read sees the latest. */
const STATE_FILE = /\.tfstate/;
/** These are large, and hold nothing that a plan writes to. */
const LINKED_FOLDERS = new Set([".git", ".terraform", ".terragrunt-cache", "terraform.tfstate.d"]);

/**
 * The whole file system as seen from below `root`. It starts as links to the real things, so that any relative path
 * resolves, and the parts that a plan may write to are turned into copies. All paths given to it are real ones.
 */
export class Mirror {
  /** The folders that are no links here, though their entries may be. */
  private readonly opened = new Set<string>();
  private readonly copied = new Set<string>();

  constructor(
    readonly root: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Where a real path is in the mirror. */
  pathOf(path: string): string {
    return join(this.root, path.slice(parse(path).root.length));
  }

  /** Copies a file or folder, with whatever its links lead to. Gives the files that were not copied before. */
  async copy(path: string, files: string[] = []): Promise<string[]> {
    const reached = await this.reach(path);
    if (reached !== undefined) await this.copyReached(reached, files);
    return files;
  }

  /** Puts an empty folder at `path`, which later copies leave alone. */
  async replaceWithEmpty(path: string): Promise<void> {
    let folder = await this.reach(path);
    if (folder === undefined) {
      const parent = await this.reach(dirname(path));
      await (parent === undefined ? this.replaceWithEmpty(dirname(path)) : this.open(parent));
      folder = join(parent ?? dirname(path), basename(path));
    }
    await this.makeFolder(folder);
    this.copied.add(folder);
  }

  /** Opens each folder on the way to `path`, and gives that path with its links resolved, if it exists. */
  async reach(path: string): Promise<string | undefined> {
    if (dirname(path) === path) return path;
    const parent = await this.reach(dirname(path));
    if (parent === undefined || !(await statsOf(parent))?.isDirectory()) return undefined;
    await this.open(parent);
    const entry = join(parent, basename(path));
    const stats = await statsOf(entry);
    return stats?.isSymbolicLink() ? this.follow(entry) : stats && entry;
  }

  /** Makes a link of the user's lead to its target in the mirror, and not out of it. */
  private async follow(link: string): Promise<string | undefined> {
    const target = await realpath(link).catch(() => undefined);
    await rm(this.pathOf(link), { force: true });
    const text = target === undefined ? await readlink(link) : relative(dirname(link), target) || ".";
    await symlink(text, this.pathOf(link));
    return target === undefined ? undefined : this.reach(target);
  }

  private async copyReached(path: string, files: string[]): Promise<void> {
    this.signal.throwIfAborted();
    if (this.copied.has(path) || path === dirname(this.root)) return;
    this.copied.add(path);
    const stats = await statsOf(path);
    if (stats?.isDirectory()) {
      await this.open(path);
      for (const name of await namesIn(path)) {
        if (!LINKED_FOLDERS.has(name)) await this.copyReached(join(path, name), files);
      }
    } else if (STATE_FILE.test(basename(path))) {
      return;
    } else if (stats?.isSymbolicLink()) {
      const target = await this.follow(path);
      // A link to a folder above it could take in the whole disk.
      if (target !== undefined && !isWithin(path, target)) await this.copyReached(target, files);
    } else if (stats?.isFile() && (await isReadable(path))) {
      await rm(this.pathOf(path), { force: true });
      await copyFile(path, this.pathOf(path), constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
      files.push(path);
    }
  }

  private async open(folder: string): Promise<void> {
    if (this.opened.has(folder)) return;
    await this.makeFolder(folder);
    // Names that aren't UTF-8 may come out the same.
    for (const name of new Set(await namesIn(folder))) {
      symlinkSync(join(folder, name), this.pathOf(join(folder, name)));
    }
  }

  private async makeFolder(folder: string): Promise<void> {
    await rm(this.pathOf(folder), { force: true, recursive: true });
    await mkdir(this.pathOf(folder));
    this.opened.add(folder);
  }
}

/** Whether `path` is `folder`, or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}

// What can't be seen or read is left for Terraform to complain of, if it needs it.

export function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

export function statsOf(path: string): Promise<Stats | undefined> {
  return lstat(path).catch(() => undefined);
}

function isReadable(path: string): Promise<boolean> {
  return access(path, constants.R_OK).then(
    () => true,
    () => false,
  );
}
