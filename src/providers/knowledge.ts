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
import type { ProviderTables } from "./tables.js";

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

export function rulesFor(source: string, type: string): Rule[] {
  return (
    tablesOf(source)?.rules.filter(({ types }) => types.includes(type) || types.includes(EVERY_TYPE)) ?? []
  );
}

export function allRules(): Rule[] {
  return [...new Set(Object.values(PROVIDERS))].flatMap((tables) => build(tables).rules);
}
