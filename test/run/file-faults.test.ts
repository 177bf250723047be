import { constants } from "node:os";
import { expect, it, vi } from "vitest";
import { workspace } from "../support/command.js";
import { convert, entry, legacy } from "../support/states.js";
import { runHere } from "./here.js";

/** So many more calls of the file system succeed, and the next one fails. */
const fault = vi.hoisted(() => ({ callsLeft: -1, call: "" }));

vi.mock("node:fs", async (importOriginal) => {
  const entries = Object.entries(await importOriginal()).map(([name, real]) => {
    if (!name.endsWith("Sync") || name === "existsSync" || name === "closeSync") return [name, real];
    const failing = (...args) => {
      if (fault.callsLeft-- !== 0) return real(...args);
      fault.call = name;
      throw Object.assign(new Error(name), { code: "EIO", errno: -constants.errno.EIO });
    };
    return [name, Object.assign(failing, real)];
  });
  return Object.fromEntries(entries);
});

const OLD = legacy({ "aws_eip.a": entry() });
const NEW = convert(OLD).text;

it("keeps a file whole, and its old bytes somewhere, whichever call of the file system fails", async () => {
  const calls = new Set();
  for (let position = 0; ; position++) {
    const { path, read, list } = workspace({ s: OLD });
    fault.callsLeft = position;
    const { statuses, errors } = await runHere(["--write", path("s")]);
    const hasFailed = fault.callsLeft < 0;
    fault.callsLeft = -1;
    if (!hasFailed) break;
    calls.add(fault.call);

    const at = `${fault.call}, call ${position}`;
    expect(errors, at).not.toContain("internal-error");
    const isInDoubt = errors.includes("write-unconfirmed");
    expect(isInDoubt ? [OLD, NEW] : [statuses[0] === "upgraded" ? NEW : OLD], at).toContain(read("s"));
    if (read("s") === NEW) {
      expect(
        list()
          .filter((name) => name.endsWith(".backup"))
          .map(read),
        at,
      ).toEqual([OLD]);
    }

    expect([(await runHere(["--write", path("s")])).errors, read("s")], at).toEqual([[], NEW]);
    expect(
      list().filter((name) => /\.(tmp|lock\.info)$/.test(name)),
      at,
    ).toEqual([]);
  }
  expect([...calls]).toEqual(
    expect.arrayContaining(["openSync", "writeSync", "fsyncSync", "linkSync", "renameSync"]),
  );
});
