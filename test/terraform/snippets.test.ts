import { expect, it } from "vitest";
import { upgrade } from "../../src/index.js";
import { PROVIDERS } from "../../src/providers/knowledge.js";
import { MODERN } from "../support/states.js";
import { folderWith, STATES } from "./real.js";

it("has only snippets that `terraform fmt` leaves as they are", () => {
  const written = Object.values(PROVIDERS).flatMap((tables) => {
    const { rules, advice = [] } = tables();
    return [...rules.map(({ todo }) => todo), ...advice.map(({ snippet }) => snippet)].map((lines) =>
      lines?.join("\n"),
    );
  });
  const made = STATES.flatMap(({ input }) => upgrade(input, MODERN).todo ?? []).map(({ snippet }) => snippet);
  const snippets = [...new Set([...written, ...made])].filter(Boolean);
  expect(snippets.length).toBeGreaterThan(20);

  const space = folderWith(
    Object.fromEntries(snippets.map((snippet, number) => [`${number}.tf`, `${snippet}\n`])),
  );
  expect(space.attempt("1.15", "fmt", "-check", "-diff")).toMatchObject({
    status: 0,
    stdout: "",
    stderr: "",
  });
});
