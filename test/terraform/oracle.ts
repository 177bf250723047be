import { expect } from "vitest";
import { textOf } from "../support/states.js";

const RESOURCE = /^ {4}\{\n[^]*?^ {4}\}/gm;

/** A state's bytes, but for the stamp and the order among modules, which Terraform leaves to chance. */
function comparable(text) {
  const unstamped = text.replace(/^ {2}"terraform_version": .*/m, "");
  const outline = unstamped.replace(RESOURCE, (resource) =>
    resource.match(/^ {6}"(mode|type|name)": .*/gm).join(),
  );
  return { outline, resources: (unstamped.match(RESOURCE) ?? []).sort() };
}

export function expectSameBytes(ours, pulled) {
  // `state pull` prints one more line feed than the state has.
  expect(comparable(`${textOf(ours)}\n`)).toEqual(comparable(pulled));
}
