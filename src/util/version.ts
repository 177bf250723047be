const VERSION =
  /^v?(\d+(?:\.\d+)*)(?:(-[\w~-]+|[A-Za-z~][\w~-]*)(?:\.[\w~-]+)*)?(?:\+[\w~-]+(?:\.[\w~-]+)*)?$/;

const LONGEST = 256;

/** Whether Terraform reads `text` as a version. Unlike semver, it allows any number of segments. */
export function isVersion(text: string): boolean {
  return text.length <= LONGEST && VERSION.test(text) && !text.includes("_");
}

/** Whether `version` comes before the release `other`. A prerelease comes before its own release. */
export function isOlder(version: string, other: string): boolean {
  const [, numbers = "", prerelease] = VERSION.exec(version) ?? [];
  const left = numbers.split(".");
  const right = other.split(".");
  for (let i = 0; i < Math.max(left.length, right.length); i++) {
    const difference = Number(left[i] ?? 0) - Number(right[i] ?? 0);
    if (difference !== 0) return difference < 0;
  }
  return prerelease !== undefined;
}

/** Whether a provider is at `release` or later. With no version known, it is taken to be the latest. */
export function hasReached(version: string | undefined, release: string): boolean {
  return version === undefined || !isOlder(version, release);
}
