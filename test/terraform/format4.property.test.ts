import fc from "fast-check";
import { expect, it } from "vitest";
import { upgrade } from "../../src/index.js";
import { dependency, legacyState, runs, textFrom } from "../support/arbitraries.js";
import { convert, dependingOn, entry, legacy, legacyModules, moduleAt } from "../support/states.js";
import { expectSameBytes } from "./oracle.js";
import { createPuller } from "./real.js";

it("writes what Terraform 0.12 writes for generated states", () => {
  const pull = createPuller();
  const dependencies = fc.constantFrom(
    "aws_eip.a",
    "aws_vpc.b.*",
    "aws_eip.a.1.id",
    "data.aws_ami.b.0",
    "module.a",
    "var.x",
    "aws_eip.1st",
    "gone",
  );
  fc.assert(
    fc.property(legacyState({ dependencies }), (state) => {
      const input = JSON.stringify(state);
      const { stdout, stderr } = pull("0.12", input);
      expect(stderr).toBe("");
      expectSameBytes(convert(input).state, stdout);
    }),
    runs(200),
  );
});

/** Where Terraform keeps the one object, we write its bytes. Otherwise we refuse, or write a state that it loads. */
function expectAgreement(pull, input) {
  const theirs = pull("0.12", input);
  const ours = upgrade(input);
  if (theirs.status === 0 && JSON.parse(theirs.stdout).resources.length > 0) {
    expect(ours.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expectSameBytes(ours.state, theirs.stdout);
  } else if (ours.ok) expectSameBytes(ours.state, pull("0.12", ours.state).stdout);
}

const NOISE = [
  ".",
  ".",
  "*",
  "0",
  "1",
  "-",
  "+",
  "_",
  " ",
  "[0]",
  '["k"]',
  "[",
  "]",
  "é",
  "²",
  "$",
  "#",
  "/**/",
  "a",
  "e",
];
const addressLike = (...starts) =>
  fc.tuple(fc.constantFrom(...starts), textFrom(NOISE, 4)).map((parts) => parts.join(""));

it.each([
  [
    "dependencies",
    fc.oneof(dependency, addressLike("a.b", "data.a.b", "module.a", "var.", "self", "")),
    (text) => legacy({ "aws_eip.a": dependingOn(text) }),
  ],
  [
    "providers",
    addressLike("aws", "aws.x", "provider.", "provider.aws", "module.a.provider.aws.", "module.a"),
    (provider) => legacy({ "aws_eip.a": entry({}, { provider }) }),
  ],
  [
    "resource keys",
    fc
      .tuple(fc.constantFrom("a_b.c.", "data.a_b.c.", "a_b.", "data.", ""), textFrom([..."0017_+-xbof."], 4))
      .map((parts) => parts.join("")),
    (key) => legacy({ [key]: entry() }),
  ],
  [
    "module names",
    textFrom([..."a1-_ .é²·日$"], 3),
    (name) => legacyModules([moduleAt([name], { "aws_eip.a": entry() })]),
  ],
])("reads %s as Terraform 0.12 does", (_, texts, stateWith) => {
  const pull = createPuller();
  fc.assert(
    fc.property(texts, (text) => expectAgreement(pull, stateWith(text))),
    runs(120),
  );
});
