import type { UpgradeOptions } from "../../src/index.js";
import { Provider } from "./plugin/provider.js";
import { aws } from "./providers/aws.js";
import { azuread } from "./providers/azuread.js";
import { azurerm } from "./providers/azurerm.js";
import { docker } from "./providers/docker.js";
import { google } from "./providers/google.js";
import { helm } from "./providers/helm.js";
import { kubernetes } from "./providers/kubernetes.js";
import type { Subject } from "./subject.js";

export const SUBJECTS: readonly Subject[] = [aws, azurerm, google, kubernetes, helm, azuread, docker];

export const sourceOf = ({ name, source }: Pick<Subject, "name" | "source">): string =>
  source ?? `hashicorp/${name}`;

/** What a user of this provider gives the upgrade. */
export const optionsFor = (subject: Subject): UpgradeOptions => ({
  target: "1.x",
  ...(subject.source && { providerSources: { [subject.name]: subject.source } }),
});

export function openRelease(subject: Subject, version: string, remembers: boolean): Promise<Provider> {
  const { name, wrapper } = subject;
  const { configuration = subject.configuration } = subject.old.find((old) => old.version === version) ?? {};
  return Provider.open({ name, version, remembers, ...(configuration && { configuration, wrapper }) });
}
