import { diagnose } from "../../diagnostics/diagnostic.js";
import { isIdentifier } from "../../model/address/identifier.js";
import { Refusal } from "../../system/errors.js";
import { lookUp } from "../../util/collections.js";
import type { Backend, OpenBackend } from "../backend.js";
import type { Pointer } from "./pointers.js";

const loadAzurerm = async (): Promise<OpenBackend> => (await import("../azurerm/index.js")).openAzurerm;

/** Each is imported when it is met, since an SDK takes longer to load than most states take to upgrade. */
const BACKENDS: Readonly<Record<string, () => Promise<OpenBackend>>> = {
  azure: loadAzurerm,
  azurerm: loadAzurerm,
  consul: async () => (await import("../consul/index.js")).openConsul,
  gcs: async () => (await import("../gcs/index.js")).openGcs,
  http: async () => (await import("../http/index.js")).openHttp,
  s3: async () => (await import("../s3/index.js")).openS3,
};

/** Opens the backend of a pointer whose type is not `local`. */
export async function openBackend(
  { type, settings, folder }: Pointer,
  env: NodeJS.ProcessEnv,
): Promise<Backend> {
  const load = lookUp(BACKENDS, type);
  if (!load) throw new Refusal(diagnose("unsupported-backend", "", isIdentifier(type) ? type : "named"));
  return (await load())(settings, { folder, env });
}
