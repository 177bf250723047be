import type { ProviderTables } from "../tables.js";

export const azurerm = (): ProviderTables => ({ rules: [] });
