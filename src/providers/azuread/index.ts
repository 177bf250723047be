import type { ProviderTables } from "../tables.js";

export const azuread = (): ProviderTables => ({ rules: [] });
