import { expect, it } from "vitest";
import { Settings } from "../../../src/stores/backends/settings.js";
import { refusalOf } from "./refusal.js";

const settings = (values, env = {}) => new Settings(values, { folder: "/work", env });

it("reads a flag as any Terraform writes it", () => {
  const flags = [true, "true", "1", false, "0", null, ""].map((a) => settings({ a }).flag("a"));
  expect(flags).toEqual([true, true, true, false, false, undefined, undefined]);
});

it("prefers the first name, then the next, then the environment", () => {
  const text = (values) => settings(values, { EMPTY: "", SET: "env" }).text(["a", "b"], "EMPTY", "SET");
  expect([{ a: "a", b: "b" }, { a: null, b: "b" }, { a: "" }].map(text)).toEqual(["a", "b", "env"]);
});

it("takes a path from the working folder, or from home", () => {
  const paths = ["a", "~/a", "/a"].map((path) => settings({}, { HOME: "/home" }).resolvePath(path));
  expect(paths).toEqual(["/work/a", "/home/a", "/a"]);
});

it.each(["flag", "url", "list", "map", "block", "file", "refuseRest"])(
  "names the setting and not its value when %s refuses it",
  async (reader) => {
    const message = await refusalOf(() => settings({ name: "hunter2" })[reader]("name"));
    expect(message).toMatch(/^The backend setting name /);
    expect(message).not.toContain("hunter2");
  },
);

it("accepts unknown settings that are off", () => {
  expect(() => settings({ a: null, b: "", c: false, d: [], e: {} }).refuseRest()).not.toThrow();
});
