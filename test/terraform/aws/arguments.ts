import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SOURCE } from "./estate.js";

/** Heredocs, comments and strings, which may hold braces. A string of Terraform 0.11 may hold others inside `${}`. */
const TEXT = /<<P\n[^]*?\nP\n|#.*|"(?:\$\{[^}]*\}|\\.|[^"\\])*"/g;

/** Each argument and block that a resource sets, as `TYPE.NAME PATH`. It knows only the HCL that the estate uses. */
export function argumentsIn(age) {
  const files = readdirSync(join(SOURCE, age), { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith("main.tf"),
  );
  const source = files.map((name) => readFileSync(join(SOURCE, age, name), "utf8")).join("\n");
  const found = new Set();
  for (const { 0: header, 1: type, 2: name, index } of source.matchAll(/^resource "(\w+)" "(\w+)" \{/gm)) {
    const path = [];
    let last = "";
    const body = source.slice(index + header.length).replace(TEXT, '""');
    for (const [token] of body.matchAll(/\w+(?= *(?:=(?!=)|\{))|[{}]/g)) {
      if (token === "{") path.push(last);
      else if (token !== "}") found.add(`${type}.${name} ${[...path, (last = token)].join(".")}`);
      else if ((last = path.pop()) === undefined) break;
    }
  }
  return found;
}
