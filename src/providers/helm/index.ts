import type { ProviderTables } from "../tables.js";

export const helm = (): ProviderTables => ({ rules: [] });
