import { shortSource } from "../../model/address/source.js";
import type { AttributeTypes } from "../../model/attributes/types.js";
import { lookUp, memoize } from "../../util/collections.js";
import archive from "./generated/archive.js";
import aws from "./generated/aws.js";
import azuread from "./generated/azuread.js";
import azurerm from "./generated/azurerm.js";
import cloudinit from "./generated/cloudinit.js";
import dns from "./generated/dns.js";
import docker from "./generated/docker.js";
import external from "./generated/external.js";
import googleBeta from "./generated/google-beta.js";
import google from "./generated/google.js";
import helm from "./generated/helm.js";
import http from "./generated/http.js";
import kubernetes from "./generated/kubernetes.js";
import local from "./generated/local.js";
import nullProvider from "./generated/null.js";
import random from "./generated/random.js";
import time from "./generated/time.js";
import tls from "./generated/tls.js";
import { readLines } from "./lines.js";

/** A type as a run of provider releases has it. */
export interface Shape {
  /** The first release of the run. */
  readonly since: string;
  readonly schemaVersion: number;
  readonly attributes: AttributeTypes;
}

export interface Removal {
  /** The first release without the type. */
  readonly removedIn: string;
  /** The last release with it. */
  readonly lastIn: string;
}

/** How one argument has changed. Its path has a star for each list or set, as in `disk.*.size`. */
export interface ArgumentChange {
  readonly kind: "removed" | "required" | "default-changed";
  readonly path: string;
  readonly since: string;
  /** What an object held when the argument was not set, as flat attributes spell it. Absent for a zero value. */
  readonly oldDefault?: string;
  /** A removed argument stays as a computed attribute. For the other kinds, the old provider computed it when unset. */
  readonly isComputed?: boolean;
  /** Where the old provider computed it: what it now is when not set. Absent for a zero value. */
  readonly newDefault?: string;
  /** Whether a change of the argument replaces the object. */
  readonly replaces?: boolean;
}

/** What the programs of one provider's releases have told. Types are `TYPE` or `data.TYPE`. */
export interface ProviderCatalogue {
  /** The release that stands for "the latest". */
  readonly latest: string;
  /** The first release that has the type on the plugin framework, and so refuses flat attributes. */
  readonly frameworkSince: (type: string) => string | undefined;
  /** Oldest first: those of a framework type, and those that a rule needs. */
  readonly shapes: (type: string) => readonly Shape[];
  /** Whether the latest release is known to have no such resource type. Only small providers have all of theirs listed. */
  readonly lacks: (type: string) => boolean;
  readonly removal: (type: string) => Removal | undefined;
  readonly argumentChanges: (type: string) => readonly ArgumentChange[];
}

/** By source address. `npm run catalogue` writes them from the real providers. */
const GENERATED: Readonly<Record<string, () => string>> = {
  "hashicorp/archive": archive,
  "hashicorp/aws": aws,
  "hashicorp/azuread": azuread,
  "hashicorp/azurerm": azurerm,
  "hashicorp/cloudinit": cloudinit,
  "hashicorp/dns": dns,
  "kreuzwerker/docker": docker,
  "hashicorp/external": external,
  // Its own lines take the place of those for the same types.
  "hashicorp/google-beta": () => google() + googleBeta(),
  "hashicorp/google": google,
  "hashicorp/helm": helm,
  "hashicorp/http": http,
  "hashicorp/kubernetes": kubernetes,
  "hashicorp/local": local,
  "hashicorp/null": nullProvider,
  "hashicorp/random": random,
  "hashicorp/time": time,
  "hashicorp/tls": tls,
};

const read = memoize((text: () => string) => readLines(text()));

export function catalogueOf(source: string): ProviderCatalogue | undefined {
  const text = lookUp(GENERATED, shortSource(source));
  return text && read(text);
}
