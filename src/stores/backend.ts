import type { Store } from "./store.js";

/** A backend as one configuration has set it up. */
export interface Backend {
  /** The names of the workspaces that may hold a state, `default` first and the rest in order. */
  readonly workspaces: () => Promise<string[]>;
  readonly store: (workspace: string) => BackendStore;
}

export interface BackendStore extends Store {
  /** Equal for two stores that are one state. Unlike the name, it tells two servers apart. It holds no secret. */
  readonly identity: string;
  /** A digest of who is asking, where a server may give each its own state at one address. */
  readonly login?: string;
}

/** The `config` of a backend pointer, under the option names of the Terraform that wrote it. */
export type BackendSettings = Readonly<Record<string, unknown>>;

export interface BackendContext {
  /** The working folder, against which Terraform resolves relative paths in the settings. */
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Checks the settings, and refuses by name any that it can't honour. */
export type OpenBackend = (settings: BackendSettings, context: BackendContext) => Backend | Promise<Backend>;
