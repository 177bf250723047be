import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { workspace } from "./support/command.js";
import { entry, legacy } from "./support/states.js";

const LIST_AT_EXIT = `process.on("exit", () =>
  require("node:fs").writeFileSync("loaded", Object.keys(require.cache).join("\\n")));`;

/** Which of three providers' tables the bundle loads for a state that has only the first. */
function tablesLoaded(target) {
  const { shell, read } = workspace({ old: legacy({ "aws_vpc.a": entry({}) }), "list.cjs": LIST_AT_EXIT });
  const { status } = shell(`NODE_OPTIONS="--require ./list.cjs" tfstate-upgrade --target ${target} old`);
  expect(status).toBe(0);
  const code = read("loaded")
    .split("\n")
    .map((path) => readFileSync(path, "utf8"))
    .join();
  return ["aws_subnet", "azurerm_subnet", "google_compute_instance"].filter((type) => code.includes(type));
}

it("loads the tables of a provider only when a state needs them", () => {
  expect(tablesLoaded("0.12")).toEqual([]);
  expect(tablesLoaded("1.x")).toEqual(["aws_subnet"]);
});
