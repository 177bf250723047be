import type { ProviderTables } from "../tables.js";

export const cloudflare = (): ProviderTables => ({ rules: [] });
