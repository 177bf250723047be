import { ContainerClient, type StoragePipelineOptions } from "@azure/storage-blob";
import type { Backend } from "../backend.js";
import { attempt } from "../backends/attempt.js";
import { workspacesAmong } from "../backends/workspaces.js";
import type { Access } from "./access.js";
import { blobStore } from "./store.js";

/** Where a configuration keeps its workspaces. */
export interface Layout {
  readonly account: string;
  readonly container: string;
  readonly key: string;
  readonly takesSnapshots: boolean;
}

/** `attempt` does the retrying. The SDK hands `redirectOptions` on to its pipeline, though its type lacks them. */
const OPTIONS = { retryOptions: { maxTries: 1 }, redirectOptions: { maxRetries: 0 } };

export function containerBackend({ endpoint, credential, sasToken = "" }: Access, layout: Layout): Backend {
  const { account, container, key, takesSnapshots } = layout;
  const address = `${endpoint.replace(/\/$/, "")}/${encodeURIComponent(container)}`;
  const url = sasToken === "" ? address : `${address}?${sasToken}`;
  const client = new ContainerClient(url, credential, OPTIONS satisfies StoragePipelineOptions);
  const prefix = `${key}env:`;
  return {
    workspaces: () =>
      attempt("list the workspaces", async (abortSignal) => {
        const names = [];
        for await (const { name } of client.listBlobsFlat({ prefix, abortSignal })) names.push(name);
        return workspacesAmong(names, prefix);
      }),
    store: (workspace) => {
      const name = workspace === "default" ? key : prefix + workspace;
      return {
        name: `azurerm://${account}/${container}/${name}`,
        identity: JSON.stringify(["azurerm", address.toLowerCase(), name]),
        ...blobStore(client.getBlockBlobClient(name), workspace, takesSnapshots),
      };
    },
  };
}
