import type { ProviderTables } from "../tables.js";

export const docker = (): ProviderTables => ({ rules: [] });
