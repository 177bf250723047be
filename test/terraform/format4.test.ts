import { expect, it } from "vitest";
import { upgrade } from "../../src/index.js";
import { isOlder } from "../../src/util/version.js";
import { textOf } from "../support/states.js";
import { expectSameBytes } from "./oracle.js";
import { createPuller, managedObjects, STATES } from "./real.js";
import { TODAY } from "./versions.js";

/** Terraform converts these states, but loses objects, picks by chance, or takes something else for a state. */
const REFUSED_ON_PURPOSE = [
  "backend-pointer",
  "duplicate-key",
  "empty-input",
  "provider-conflict",
  "unknown-field-with-objects",
];
/** Only OpenTofu has instances of a provider. Terraform skips their resources. */
const isForOpenTofu = (text) => JSON.parse(text).resources?.some(({ provider }) => provider === undefined);
const has = ({ diagnostics }, ...codes) => diagnostics.some(({ code }) => codes.includes(code));

it.each(STATES)("writes what Terraform 0.12 writes, or refuses by name: $name", ({ input }) => {
  const pull = createPuller();
  const theirs = pull("0.12", input);
  const ours = upgrade(input);
  if (!ours.ok) {
    expect(theirs.status !== 0 || has(ours, ...REFUSED_ON_PURPOSE)).toBe(true);
    return;
  }
  if (theirs.status === 0 && ours.before.format < 4 && !has(ours, "tainted-rescued")) {
    expectSameBytes(ours.state, theirs.stdout);
  }

  const text = textOf(ours.state);
  const isFor012 = isOlder(JSON.parse(text).terraform_version, "0.12.32") && !text.includes("provider[");
  const loaded = pull(isFor012 ? "0.12" : isForOpenTofu(text) ? "tofu" : "1.15", text);
  expect(loaded.stderr).toBe("");
  expect(managedObjects(loaded.stdout)).toEqual(managedObjects(text));
});

/** The options that a user would add on seeing the errors of a first run. */
function optionsFor(input) {
  const unknown = upgrade(input, { target: "1.x" }).diagnostics.filter(
    ({ code }) => code === "unknown-provider",
  );
  const providerSources = Object.fromEntries(
    unknown.map(({ address }, number) => [address.slice("provider.".length), `example/p${number}`]),
  );
  return { target: "1.x", fixNames: true, providerSources };
}

it.each(STATES.filter(({ input }) => upgrade(input).ok))(
  "writes a 1.x state that loads with the same objects: $name",
  ({ input }) => {
    const modern = upgrade(input, optionsFor(input));
    if (!modern.ok) {
      expect(
        new Set(modern.diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code)),
      ).toEqual(new Set(["schema-version-mismatch"]));
      return;
    }
    const pull = createPuller();
    const lasting = (text) =>
      managedObjects(text).filter(
        (object) => !/terraform_remote_state|google_app_engine_application/.test(object),
      );
    const expected = lasting(textOf(upgrade(input, { fixNames: true }).state));
    const readers = isOlder(JSON.parse(textOf(modern.state)).terraform_version, "0.13.8")
      ? [...TODAY, "0.13"]
      : TODAY;
    for (const name of isForOpenTofu(textOf(modern.state)) ? ["tofu"] : readers) {
      const { stdout, stderr } = pull(name, modern.state);
      expect(stderr).toBe("");
      expect(lasting(stdout)).toEqual(expected);
    }
  },
);
