import type { OpenBackend } from "../backend.js";
import { attempt } from "../backends/attempt.js";
import { Settings } from "../backends/settings.js";
import { workspacesAmong } from "../backends/workspaces.js";
import { Consul } from "./api.js";
import { readConnection } from "./connection.js";
import { consulStore } from "./store.js";

export const openConsul: OpenBackend = (values, context) => {
  const settings = new Settings(values, context);
  const path = settings.required("path");
  // Consul's web server rewrites such a path, so a read and a transaction would mean different keys.
  if (/(^|\/)\.{0,2}\/|(^|\/)\.{1,2}$/.test(path)) {
    throw settings.refusal("path", "has a leading or doubled slash, or a part that is . or ..");
  }
  const isGzipped = settings.flag("gzip") ?? false;
  const isLocking = settings.flag("lock") ?? true;
  const consul = new Consul(readConnection(settings));
  settings.refuseRest();

  const prefix = `${path}-env:`;
  return {
    workspaces: async () =>
      workspacesAmong(await attempt("list the workspaces", (signal) => consul.keys(prefix, signal)), prefix),
    store: (workspace) => {
      const key = workspace === "default" ? path : prefix + workspace;
      return consulStore(consul, { key, workspace, isGzipped, isLocking });
    },
  };
};
