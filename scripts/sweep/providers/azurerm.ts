import { AZURE_CREDENTIALS, NO_GUID, WITH_AZURE_MOCK } from "../plugin/azure.js";
import type { Subject, TypeSamples } from "../subject.js";
import { GROUP, IDS } from "./azurerm/ids.js";
import { SAMPLES } from "./azurerm/samples.js";

function samplesOf(name: string): TypeSamples {
  const samples = SAMPLES[name];
  return {
    ...samples,
    stored(object, madeUp) {
      // Azure answers in either spelling.
      const id =
        madeUp.variant === "full" ? IDS[name]?.replace("/resourceGroups/", "/resourcegroups/") : IDS[name];
      if (id !== undefined) object.id = id;
      samples?.stored?.(object, madeUp);
    },
  };
}

export const azurerm: Subject = {
  name: "azurerm",
  old: [
    { version: "1.35.0", configuration: null },
    { version: "1.44.0", configuration: null },
    { version: "2.99.0", configuration: null, isTyped: true },
  ],
  today: "4.74.0",
  configuration: { ...AZURE_CREDENTIALS, features: [{}], resource_provider_registrations: "none" },
  wrapper: WITH_AZURE_MOCK,
  guess(name) {
    if (/^(tenant|client|object|principal|subscription)_id$/.test(name)) return NO_GUID;
    if (/(^|_)ids?$/.test(name)) return `${GROUP}/providers/Microsoft.Sample/samples/${name}`;
    return name === "location" ? "westeurope" : undefined;
  },
  types: Object.fromEntries(
    Object.keys({ ...IDS, ...SAMPLES }).map((name) => [`azurerm_${name}`, samplesOf(name)]),
  ),
};
