// A release gives the same answer to the same question, so each is asked once and kept in the program cache.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "../../programs.js";

const FOLDER = join(CACHE, "sweep");

function pathOf(name: string): string {
  mkdirSync(FOLDER, { recursive: true });
  return join(FOLDER, name);
}

const loaded = new Map<string, Promise<unknown>>();

export function cachedFile<T>(name: string, make: () => Promise<T>): Promise<T> {
  if (!loaded.has(name)) loaded.set(name, load(name, make));
  return loaded.get(name) as Promise<T>;
}

async function load<T>(name: string, make: () => Promise<T>): Promise<T> {
  const path = pathOf(`${name}.json`);
  if (!existsSync(path)) {
    writeFileSync(`${path}.${process.pid}`, JSON.stringify(await make()));
    renameSync(`${path}.${process.pid}`, path);
  }
  return JSON.parse(readFileSync(path, "utf8")) as T;
}

export type Remember = <T>(
  question: unknown,
  ask: () => Promise<T>,
  lasts: (answer: T) => boolean,
) => Promise<T>;

const DIGEST_LENGTH = 24;

/** The file has one answer on each line and only grows, so that several runs can share it. */
export function answerLog(name: string): Remember {
  const path = pathOf(`${name}.answers`);
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  const known = new Map(lines.map((line) => [line.slice(0, DIGEST_LENGTH), line.slice(DIGEST_LENGTH)]));
  return async <T>(question: unknown, ask: () => Promise<T>, lasts: (answer: T) => boolean) => {
    const digest = createHash("sha256")
      .update(JSON.stringify(question))
      .digest("hex")
      .slice(0, DIGEST_LENGTH);
    let answer = known.get(digest);
    if (answer === undefined) {
      const fresh = await ask();
      known.set(digest, (answer = JSON.stringify(fresh)));
      if (lasts(fresh)) appendFileSync(path, `${digest}${answer}\n`);
    }
    return JSON.parse(answer) as T;
  };
}
