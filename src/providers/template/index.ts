import type { ProviderTables } from "../tables.js";

export const template = (): ProviderTables => ({ rules: [] });
