import { shortSource } from "../model/address/source.js";
import { lookUp, memoize } from "../util/collections.js";
import { aws } from "./aws/index.js";
import { azuread } from "./azuread/index.js";
import { azurerm } from "./azurerm/index.js";
import { cloudflare } from "./cloudflare/index.js";
import { docker } from "./docker/index.js";
import { github } from "./github/index.js";
import { google } from "./google/index.js";
import { helm } from "./helm/index.js";
import { kubernetes } from "./kubernetes/index.js";
import { local } from "./local/index.js";
import { random } from "./random/index.js";
import { template } from "./template/index.js";
import { tls } from "./tls/index.js";
import { EVERY_TYPE, type Rule } from "./rule.js";
import type { ArgumentAdvice, ProviderTables } from "./tables.js";

/** By source address. Each is a function, so that a run builds only the tables of the providers that it meets. */
export const PROVIDERS: Readonly<Record<string, () => ProviderTables>> = {
  "hashicorp/aws": aws,
  "hashicorp/azuread": azuread,
  "hashicorp/azurerm": azurerm,
  "cloudflare/cloudflare": cloudflare,
  "kreuzwerker/docker": docker,
  "hashicorp/github": github,
  "integrations/github": github,
  "hashicorp/google": google,
  "hashicorp/google-beta": google,
  "hashicorp/helm": helm,
  "hashicorp/kubernetes": kubernetes,
  "hashicorp/local": local,
  "hashicorp/random": random,
  "hashicorp/template": template,
  "hashicorp/tls": tls,
};

const build = memoize((tables: () => ProviderTables) => tables());

export function tablesOf(source: string): ProviderTables | undefined {
  const tables = lookUp(PROVIDERS, shortSource(source));
  return tables && build(tables);
}

/** Each list is in the order of the table. */
function indexByType<Row extends Pick<Rule, "types">>(
  rows: readonly Row[],
): (type: string) => readonly Row[] {
  const general: Row[] = [];
  const byType = new Map<string, Row[]>([[EVERY_TYPE, general]]);
  for (const row of rows) {
    for (const type of row.types.includes(EVERY_TYPE) ? [...byType.keys()] : row.types) {
      const list = byType.get(type) ?? [...general];
      if (list.at(-1) !== row) list.push(row);
      byType.set(type, list);
    }
  }
  return (type) => byType.get(type) ?? general;
}

const rulesIn = memoize((tables: ProviderTables | undefined) => indexByType(tables?.rules ?? []));
const adviceIn = memoize((tables: ProviderTables | undefined) => indexByType(tables?.advice ?? []));

export function rulesFor(source: string, type: string): readonly Rule[] {
  return rulesIn(tablesOf(source))(type);
}

export function adviceFor(source: string, type: string): readonly ArgumentAdvice[] {
  return adviceIn(tablesOf(source))(type);
}

export function allRules(): Rule[] {
  return [...new Set(Object.values(PROVIDERS))].flatMap((tables) => build(tables).rules);
}
