import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The notices of the packages that these bundled files come from. */
export function licensesOf(files) {
  const folders = new Set(
    files.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path.replaceAll("\\", "/"))?.[0] ?? []),
  );
  return [...folders].sort().map(noticeOf).join("\n\n");
}

function noticeOf(folder) {
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (texts.length === 0 && !license) throw new Error(`${name} names no licence.`);
  return [`${name} ${version} (${license ?? "see below"})`, ...texts.map(read)].join("\n\n");
}
