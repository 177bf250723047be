import { basename, resolve } from "node:path";
import { diagnose } from "../diagnostics/diagnostic.js";
import { errorCode, Refusal } from "../system/errors.js";
import { isOlder } from "../util/version.js";

/** The first release whose plans say, in JSON, why an object is replaced and why a plan failed. */
const OLDEST = "1.0.0";

export interface Release {
  readonly product: string;
  readonly version: string;
}

/** The program that is named, or else the first of the usual two that can be started. */
export async function findProgram(
  named: string | undefined,
  start: (program: string) => Promise<unknown>,
): Promise<string> {
  const names = named === undefined ? ["terraform", "tofu"] : [named];
  for (const name of names) {
    // It will be started in another folder.
    const program = basename(name) === name ? name : resolve(name);
    try {
      await start(program);
      return program;
    } catch (error) {
      if (typeof errorCode(error) !== "string") throw error;
    }
  }
  throw new Refusal(diagnose("verify-no-program", "", names));
}

/** Reads what `version` printed, and refuses a release that is too old. */
export function readRelease(output: string): Release | undefined {
  const [, product, version] = /^(Terraform|OpenTofu) v(\d+\.\d+\.\d+)/m.exec(output) ?? [];
  if (product === undefined || version === undefined) return undefined;
  if (isOlder(version, OLDEST)) {
    throw new Refusal(diagnose("verify-old-program", "", `${product} ${version}`, OLDEST));
  }
  return { product, version };
}

/** From 1.8, OpenTofu needs variables for module sources and encryption keys, even to show a plan. */
export function showTakesVariables({ product, version }: Release): boolean {
  return product === "OpenTofu" && !isOlder(version, "1.8.0");
}
