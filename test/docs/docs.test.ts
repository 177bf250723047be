import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { GENERATED, regenerate } from "../../scripts/reference.js";
import { ALL_FLAGS } from "../../src/cli/flags.js";
import { DECLARED_OPTIONS } from "../../src/options/declarations.js";
import { TODO_KINDS } from "../../src/upgrade/checklist/todo.js";
import { workspace } from "../support/command.js";
import { blocksOf, readDoc } from "../support/docs.js";
import { fixture, ROOT } from "../support/fixtures.js";

const PAGES = readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`);
const EXAMPLE = fixture("example").read("input.tfstate");

it.each(Object.keys(GENERATED))("has what `npm run reference` writes in %s", async (page) => {
  expect(readDoc(page)).toBe(await regenerate(page, readDoc(page)));
});

it("lists every option", () => {
  const documented = readDoc("docs/command.md")
    .split("## Options")[1]
    .split("## Targets")[0]
    .match(/--[a-z][a-z-]+/g);
  expect(new Set(documented)).toEqual(new Set(ALL_FLAGS.map(({ flag }) => flag)));
});

it("lists every option of the library, and every kind of item on the checklist", () => {
  const firstCells = (page, heading) =>
    readDoc(page)
      .split(heading)[1]
      .split("\n## ")[0]
      .match(/(?<=^\| `)[\w-]+/gm);
  expect(firstCells("docs/library.md", "## Options")).toEqual(DECLARED_OPTIONS.map(([name]) => name));
  expect(firstCells("docs/ci.md", "## The checklist")).toEqual(["kind", ...TODO_KINDS]);
});

it("links only to headings that exist", () => {
  const anchorsOf = (page) =>
    readDoc(page)
      .match(/^#+ .*/gm)
      .map((line) =>
        line
          .replace(/^#+ |[^\w -]/g, "")
          .toLowerCase()
          .replaceAll(" ", "-"),
      );
  const broken = ["README.md", "CHANGELOG.md", ...PAGES].flatMap((page) =>
    [...readDoc(page).matchAll(/\]\(([^)#]*)#([^)]+)\)/g)]
      .filter(
        ([, target, anchor]) => !anchorsOf(target ? join(dirname(page), target) : page).includes(anchor),
      )
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

it("links only to pages that exist, and to all of them from the README", () => {
  const linksOf = (page) =>
    [...readDoc(page).matchAll(/\]\(([^)#]+)/g)].map(([, target]) => join(dirname(page), target));
  expect(new Set(linksOf("README.md"))).toEqual(new Set(PAGES));
  expect(PAGES.flatMap(linksOf).filter((target) => !existsSync(join(ROOT, target)))).toEqual([]);
});

it.each(["README.md", "docs/migration.md"])("shows the real output of its commands: %s", (page) => {
  const { shell } = workspace({ "terraform.tfstate": EXAMPLE });
  const untimed = (text) => text.replace(/\d{10}\.backup/, "TIME.backup");
  for (const [, command, output] of blocksOf(page, "console")
    .join("")
    .matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
    expect(untimed(shell(`${command} 2>&1`).stdout), command).toBe(untimed(output));
  }
});

it("upgrades an estate and rolls it back as the CI page says", () => {
  const { shell, read } = workspace({ "app/terraform.tfstate": EXAMPLE });
  const [estate] = blocksOf("docs/ci.md", "sh");
  const [rollBack] = blocksOf("docs/ci.md", "sh", "Rolling back");
  expect(shell(`tfstate-upgrade --write --report json . > report.json && ${rollBack}`).status).toBe(0);
  expect(read("app/terraform.tfstate")).toBe(EXAMPLE);
  const shown = JSON.parse(blocksOf("docs/ci.md", "json")[0]).files[0];
  expect(JSON.parse(read("report.json")).files).toEqual([
    { ...shown, backup: expect.any(String), diagnostics: [] },
  ]);
  expect(shell(estate)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/1 outdated[^]*1 upgraded[^]*1 current/),
  });
});
