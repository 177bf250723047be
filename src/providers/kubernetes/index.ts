import type { ProviderTables } from "../tables.js";

export const kubernetes = (): ProviderTables => ({ rules: [] });
