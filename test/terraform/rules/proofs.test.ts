import { afterAll, describe, expect, it } from "vitest";
import { examine, valuesOf } from "../../../scripts/sweep/examine.js";
import { createVariants, storeObject } from "../../../scripts/sweep/made-up/objects.js";
import {
  alertsFor,
  mustUpgrade,
  objectsIn,
  oldState,
  providerNameOf,
} from "../../../scripts/sweep/states.js";
import { openRelease, optionsFor, SUBJECTS } from "../../../scripts/sweep/subjects.js";
import { foretells, porter } from "../../../scripts/sweep/verdict.js";
import { upgrade } from "../../../src/index.js";
import { allRules } from "../../../src/providers/knowledge.js";
import { OTHER_PROVIDERS, SMALL_PROVIDERS } from "../versions.js";
import { aws } from "./aws.js";
import { azuread } from "./azuread.js";
import { azurerm } from "./azurerm.js";
import { docker } from "./docker.js";
import { google } from "./google.js";
import { helm } from "./helm.js";
import { FIXTURE_PROOFS } from "./in-fixtures.js";
import { kubernetes } from "./kubernetes.js";
import { github, random, tls } from "./small.js";

const PROOFS = { aws, azurerm, azuread, google, kubernetes, helm, docker, github, random, tls };
const RULES = new Map(allRules().map((rule) => [rule.id, rule]));

const subjectOf = (name) =>
  SUBJECTS.find((subject) => subject.name === name) ?? {
    name,
    old: [],
    today: { ...SMALL_PROVIDERS, ...OTHER_PROVIDERS }[name],
    configuration: {},
    types: {},
  };

const running = new Map();

/** Today's release is always asked afresh. An old one only makes up objects, so its answers may come from the cache. */
function release(name, version = subjectOf(name).today) {
  const key = `${name} ${version}`;
  const subject = subjectOf(name);
  if (!running.has(key)) running.set(key, openRelease(subject, version, version !== subject.today));
  return running.get(key);
}

async function oldObject(subject, type, { madeUp, old, typed, schemaVersion }) {
  if (typed) return { instance: { schema_version: schemaVersion ?? 0, attributes: typed } };
  if (!madeUp) return { instance: { schema_version: schemaVersion ?? 0, attributes_flat: old } };

  const { release: version, variant = "minimal" } = madeUp;
  const provider = await release(subject.name, version);
  const { created, refusals } = await createVariants(subject, provider, type);
  const one = created.find((other) => other.variant === variant);
  if (!one) throw new Error(`There is no ${variant} ${type} in ${version}. ${refusals.join("\n")}`);
  const { isTyped = false } = subject.old.find((other) => other.version === version);
  schemaVersion ??= provider.typeSchema(type).version;
  const object = storeObject(
    subject,
    provider,
    { type, release: version, variant, schemaVersion },
    one,
    isTyped && !old,
  );
  if (!old) return object;
  const flat = Object.entries({ ...object.instance.attributes_flat, ...old }).filter(
    ([, value]) => value !== null,
  );
  return { ...object, instance: { ...object.instance, attributes_flat: Object.fromEntries(flat) } };
}

async function examineObject({ type, instance: upgraded }, old, configuration) {
  const name = providerNameOf(type);
  const today = await release(name);
  const ported = porter(subjectOf(name), today, type, old.instance, old.configuration);
  return examine(today, {
    type,
    old: old.instance,
    upgraded,
    configure: configuration ? () => configuration : ported,
  });
}

const harmsOf = ({ troubles, updated = [], inconclusive = "" }) => [
  ...troubles,
  ...(inconclusive.includes("needs the cloud") ? [{ harm: "needs-cloud", detail: inconclusive }] : []),
  ...updated.map((detail) => ({ harm: "updated", detail })),
];

async function prove(subject, proof) {
  const rule = RULES.get(proof.rule);
  expect(rule, "the rule").toBeDefined();
  const { type = rule.types[0], harm, detail = "", reads = {} } = proof;
  const old = await oldObject(subject, type, proof);
  const others = Object.entries(proof.beside ?? {}).map(([other, flat]) => ({
    type: other,
    name: "beside",
    instance: { schema_version: 0, attributes_flat: flat },
  }));
  const input = oldState([{ type, name: "proved", instance: old.instance }, ...others]);
  const options = { ...optionsFor(subject), ...proof.options };
  const find = (result, wanted) =>
    objectsIn(result).find((one) => one.name !== "beside" && one.type === wanted);
  const theHarm = { harm, detail: expect.stringContaining(detail) };

  const result = mustUpgrade(input, {
    ...options,
    ...(rule.retype && { retypes: { [type]: rule.retype.type } }),
  });
  const object = find(result, proof.onlyWarns ? type : (rule.retype?.type ?? type));
  const repaired = await examineObject(object, old, proof.configuration);
  expect(mustUpgrade(result.state, options).changes, "a second upgrade").toEqual([]);
  if (proof.onlyWarns) {
    if (harm === "unmanaged") {
      expect(valuesOf(old.instance)[detail], "what the old object managed").toBeTruthy();
      expect(repaired.read, "with the rule").not.toHaveProperty(detail);
    } else expect(harmsOf(repaired), "with the rule").toContainEqual(theHarm);
    const warnings = alertsFor(result.diagnostics, object.address, type).filter(({ message }) =>
      message.includes(rule.id),
    );
    expect(
      warnings.some((warning) => foretells(warning, { harm, detail })),
      "the warning",
    ).toBe(true);
    return;
  }
  expect(
    result.changes.map((change) => change.id ?? change.rule),
    "the changes",
  ).toContain(rule.id);
  expect(repaired.troubles, "with the rule").toEqual([]);
  expect(harmsOf(repaired), "with the rule").not.toContainEqual(theHarm);
  expect(repaired.inconclusive).toEqual(
    proof.planNeedsCloud ? expect.stringMatching(/^The plan needs/) : undefined,
  );
  expect(repaired.read).toMatchObject(reads);
  if (proof.adds) {
    const added = find(result, proof.adds.type);
    const { troubles, inconclusive } = await examineObject(added, added, proof.adds.configuration);
    expect({ troubles, inconclusive }, "the added object").toEqual({ troubles: [] });
  }

  // Where our own check refuses the state without the rule, the provider gets the object as it was stored.
  const without = upgrade(input, rule.retype ? options : { ...options, skipRules: [rule.id] });
  const unrepaired = await examineObject(
    without.ok ? find(without, type) : { type, instance: old.instance },
    old,
    repaired.configuration,
  );
  if (harm === "unmanaged") expect(find(without, proof.adds.type)).toBeUndefined();
  else if (harm === "misread") expect(unrepaired.read, "without the rule").not.toMatchObject(reads);
  else expect(harmsOf(unrepaired), "without the rule").toContainEqual(theHarm);
}

describe.each(Object.entries(PROOFS).filter(([, proofs]) => proofs.length > 0))("%s", (name, proofs) => {
  afterAll(async () => {
    for (const provider of running.values()) await (await provider).stop();
    running.clear();
  });
  for (const proof of proofs) {
    it([proof.rule, proof.type].filter(Boolean).join(" "), () => prove(subjectOf(name), proof));
  }
});

const BEYOND_PROOF = [
  // conda-forge has no google-beta, whose source has these types as google last had them.
  ...["config", "config-iam-binding", "config-iam-member", "config-iam-policy", "variable"].map(
    (name) => `google-runtimeconfig-${name}-to-beta`,
  ),
  // These warn that a provider has no build for some platforms, of which its program can tell nothing.
  "template-managed",
  "template-dir",
];

it("has a proof for each rule", () => {
  const proved = new Set([
    ...Object.values(PROOFS).flatMap((proofs) => proofs.map(({ rule }) => rule)),
    ...FIXTURE_PROOFS.map(([id]) => id),
  ]);
  expect([...RULES.keys()].filter((id) => !proved.has(id))).toEqual(BEYOND_PROOF);
});
