import { join, resolve } from "node:path";
import pMap from "p-map";
import { diagnose } from "../diagnostics/diagnostic.js";
import { flag } from "../options/spelling.js";
import type { BackendStore } from "../stores/backend.js";
import { localStates } from "../stores/backends/local.js";
import { findPointers, lastingFolder, type Pointer } from "../stores/backends/pointers.js";
import { openBackend } from "../stores/backends/registry.js";
import { explainFailure, Refusal } from "../system/errors.js";
import { groupBy } from "../util/collections.js";
import { shortDigest } from "../util/digest.js";
import { compareText } from "../util/order.js";
import { failedPlace, filePlace } from "./places.js";
import { BACKEND_STATES_AT_A_TIME, type Place, type RunOptions } from "./run.js";

/** A place, and what is equal for two places that are one state. */
type Identified = Place & { readonly identity: string };

/** The states that the pointers in and below the folders lead to, together with the local ones: each once, in order. */
export async function findBackendPlaces(
  folders: readonly string[],
  local: readonly Place[],
  options: RunOptions,
  signal: AbortSignal | undefined,
): Promise<Place[]> {
  const pointers = findPointers(folders, process.env);
  const pointed = await pMap(
    pointers,
    async (pointer) => {
      if ("failure" in pointer) return [byPath(failedPlace(pointer.file, pointer.failure))];
      try {
        return await follow(pointer, options);
      } catch (error) {
        return [byPath(failedPlace(pointer.file, explainFailure(error)))];
      }
    },
    { concurrency: BACKEND_STATES_AT_A_TIME, signal },
  );

  // Under TF_DATA_DIR, the search for files finds the pointers too.
  const pointerFiles = new Set(pointers.map(({ file }) => resolve(file)));
  const others = local.map(byPath).filter(({ identity }) => !pointerFiles.has(identity));
  const byIdentity = groupBy([...pointed.flat(), ...others], ({ identity }) => identity);
  const places = Array.from(byIdentity.values(), ([first]) => first);
  const chosen = options.workspace ? narrow(places, options.workspace) : places;
  return chosen.sort((a, b) => compareText(a.name, b.name));
}

async function follow(pointer: Pointer, options: RunOptions): Promise<Identified[]> {
  const folder = (): string => pointer.folder;
  if (pointer.type === "local") {
    return localStates(pointer).map(({ path, workspace }) =>
      byPath({ ...filePlace(path, options), workspace, folder }),
    );
  }

  const backend = await openBackend(pointer, process.env);
  // Some backends create what they lock, so only a workspace that is listed is ever opened.
  return (await backend.workspaces()).map((workspace) => {
    const store = backend.store(workspace);
    return {
      name: store.name,
      identity: `${store.identity} ${store.login ?? ""}`,
      kind: "backend",
      isNamed: false,
      // A store remembers what it has read, so one that is done with must be free to go.
      open: () => backend.store(workspace),
      folder,
      workspace,
      backupsAt: join(lastingFolder(pointer.folder), backupName(workspace, store)),
    };
  });
}

/** The digest ties a backup to one state, even after the folder has been pointed at another backend. */
function backupName(workspace: string, { identity }: BackendStore): string {
  return `${workspace.replace(/[^\w-]/g, "_").slice(0, 100)}.${shortDigest(identity)}.tfstate`;
}

function byPath(place: Place): Identified {
  return { ...place, identity: resolve(place.name) };
}

function narrow(places: readonly Place[], workspaces: readonly string[]): Place[] {
  const missing = workspaces.find((name) => !places.some(({ workspace }) => workspace === name));
  // The workspace may be in a backend that could not be listed.
  if (missing !== undefined && !places.some(({ isFailure }) => isFailure)) {
    throw new Refusal(diagnose("unmatched-workspace", flag("--workspace", missing)));
  }
  return places.filter(({ workspace, isFailure }) => isFailure ?? workspaces.includes(workspace ?? ""));
}
