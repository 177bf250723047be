import type { ProviderTables } from "../tables.js";

export const github = (): ProviderTables => ({ rules: [] });
