import { posix } from "node:path";
import { compareText } from "../../util/order.js";
import type { Settings } from "../backends/settings.js";
import type { Connection } from "./connection.js";
import type { Era } from "./era.js";
import { isAccessDenied } from "./errors.js";

const DEFAULT_PREFIX = "env:";

/** Where a configuration keeps its workspaces. */
export interface Layout {
  readonly bucket: string;
  readonly key: string;
  readonly prefix: string;
  readonly era: Era;
}

export interface Place {
  readonly workspace: string;
  readonly bucket: string;
  readonly key: string;
  /** The state's name in DynamoDB and in a lock record. */
  readonly lockPath: string;
}

export function readLayout(settings: Settings, era: Era): Layout {
  const prefix = settings.text("workspace_key_prefix");
  return {
    bucket: settings.required("bucket"),
    key: settings.required("key"),
    prefix: prefix ?? (settings.isEmptyString("workspace_key_prefix") ? "" : DEFAULT_PREFIX),
    era,
  };
}

export function placeOf({ bucket, key, prefix, era }: Layout, workspace: string): Place {
  const joined = [prefix, workspace, key].filter(Boolean).join("/");
  const path = workspace === "default" ? key : era === "0.11" ? joined : posix.normalize(joined);
  // The old SDK tidied the path of each request, so the object's key can differ from the lock's.
  return { workspace, bucket, key: era === "1.6" ? path : tidy(path), lockPath: `${bucket}/${path}` };
}

function tidy(path: string): string {
  return posix.normalize(`/${path}`).slice(1);
}

export async function listWorkspaces(connection: Connection, layout: Layout): Promise<string[]> {
  const prefix = tidy(`${layout.prefix}/`);
  await connection.ready();
  const keys = await connection.list(layout.bucket, prefix).catch((error: unknown) => {
    // Terraform lets a team that uses no workspaces go without the right to list them.
    if (isAccessDenied(error) && layout.prefix === DEFAULT_PREFIX) return [];
    throw error;
  });
  const names = keys.flatMap((key) => {
    const [name = ""] = key.slice(prefix.length).split("/", 1);
    return name !== "default" && name !== "" && placeOf(layout, name).key === key ? [name] : [];
  });
  return ["default", ...names.sort(compareText)];
}
