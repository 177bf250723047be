// Writes src/providers/catalogue/generated from the real providers: those named as arguments, or else all.
import { parseSource } from "../../src/model/address/source.js";
import { rulesFor } from "../../src/providers/knowledge.js";
import { typed } from "../../src/providers/verbs.js";
import { distinct } from "../../src/util/collections.js";
import { schemaOf } from "../sweep/plugin/provider.js";
import { managedTypes } from "../sweep/schema.js";
import { sourceOf, SUBJECTS } from "../sweep/subjects.js";
import { schemaChanges } from "./arguments.js";
import { DefaultsReader } from "./defaults.js";
import { betaFacts } from "./google-beta.js";
import { historyOf, removalOf, type Sample } from "./history.js";
import { PLANS, type Plan } from "./plans.js";
import { readRelease, type Release } from "./release.js";
import { frameworkShapes, frameworkSince, ruleShapes } from "./shapes.js";
import { writeCatalogue, type Facts } from "./write.js";

function shapeFacts(source: string, type: string, history: readonly Sample[], { framework }: Plan): Facts {
  const since = frameworkSince(type, history, typeof framework === "string" ? framework : framework?.[type]);
  if (since !== undefined) return { frameworkSince: since, shapes: frameworkShapes(history, since) };
  const wanted = rulesFor(source, type)
    .filter(({ steps }) => steps.includes(typed))
    .flatMap(({ schemaVersions }) => schemaVersions ?? history.map(({ version }) => version));
  return { shapes: ruleShapes(history, wanted) };
}

async function describe(name: string, plan: Plan): Promise<Map<string, Facts>> {
  const releases: Release[] = [];
  for (const version of plan.releases) releases.push(await readRelease(name, version));
  const subject = SUBJECTS.find((one) => one.name === name);
  const source = parseSource(sourceOf(subject ?? { name })) ?? "";
  const defaults = subject && new DefaultsReader(subject);

  const facts = new Map<string, Facts>();
  for (const type of distinct(releases.flatMap(({ types }) => Object.keys(types)))) {
    const history = historyOf(type, releases);
    if (!type.startsWith("data.")) {
      const found = schemaChanges(history);
      const changes = (await defaults?.complete(type, history, found)) ?? found;
      facts.set(type, {
        ...shapeFacts(source, type, history, plan),
        removal: removalOf(history, plan),
        changes,
      });
    } else if (typeof plan.framework === "string") {
      facts.set(type, shapeFacts(source, type, history, plan));
    }
  }
  await defaults?.stop();
  for (const [type, removal] of Object.entries(plan.removals ?? {})) {
    facts.set(type, { ...facts.get(type), removal });
  }
  return facts;
}

const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : Object.keys(PLANS)) {
  const plan = PLANS[name];
  if (!plan) throw new Error(`The providers are ${Object.keys(PLANS).join(", ")}.`);
  const facts = await describe(name, plan);
  const latest = plan.releases.at(-1) ?? "";
  const isSmall = !SUBJECTS.some((subject) => subject.name === name);
  const types = isSmall ? managedTypes(await schemaOf({ name, version: latest })) : undefined;
  writeCatalogue(name, { latest, types }, facts);
  if (name === "google") writeCatalogue("google-beta", undefined, betaFacts(facts), facts);
}
