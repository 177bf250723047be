import { describe, expect, it } from "vitest";
import { fixture, FIXTURES } from "../support/fixtures.js";
import { convert, MODERN } from "../support/states.js";
import { folderWith, harmed } from "./real.js";
import { FIXTURE_PROOFS } from "./rules/in-fixtures.js";
import { CLOUD_PROVIDERS, SMALL_PROVIDERS, TODAY } from "./versions.js";

function planOf({ read }, state, today = "1.15") {
  const configuration = read("main.tf");
  const providers = Object.entries({ ...SMALL_PROVIDERS, ...CLOUD_PROVIDERS }).filter(([name]) =>
    configuration.includes(`resource "${name}_`),
  );
  const space = folderWith({ "main.tf": configuration, "terraform.tfstate": state });
  space.init(today, Object.fromEntries(providers));
  return space.plan(today, "-refresh=false");
}

/** Only a refresh or an apply can fill in what these lack, so they plan an update in place. */
const UPDATED_IN_PLACE = [
  "aws-framework",
  "google-project-variants",
  "local-before-permissions",
  "local-empty-file",
  "terraformer-style",
  "tls-certificates",
];

describe.each(TODAY)("%s", (today) => {
  it.each(FIXTURES.filter(({ read }) => read("main.tf")))("plans cleanly from $name", (one) => {
    const changes = planOf(one, one.read("expected-1.x.tfstate"), today);
    expect(UPDATED_IN_PLACE.includes(one.name) ? harmed(changes) : changes).toEqual([]);
  });
});

it.each(FIXTURE_PROOFS)("without %s, %s comes to harm", (id, name, harm) => {
  const { text } = convert(fixture(name).input, { ...MODERN, skipRules: [id] });
  expect(planOf(fixture(name), text).find(({ address }) => address === harm.address)).toMatchObject(harm);
});
