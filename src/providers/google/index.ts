import type { ProviderTables } from "../tables.js";
import { dropBlank, isBehindFramework, typed } from "../verbs.js";
import { googleBigtableClusters } from "./bigtable-clusters.js";
import { googleInstanceGroupManager } from "./instance-group-manager.js";
import { googleInstanceTemplate } from "./instance-template.js";
import { googleProjectAppEngine } from "./project-app-engine.js";
import { googleProjectDefaults } from "./project-defaults.js";
import { googleProjectSkipDelete } from "./project-skip-delete.js";
import { googleSqlDeletionProtection } from "./sql-deletion-protection.js";

export const google = (): ProviderTables => ({
  rules: [
    googleBigtableClusters,
    googleInstanceGroupManager,
    googleInstanceTemplate,
    googleProjectAppEngine,
    googleProjectSkipDelete,
    googleProjectDefaults,
    googleSqlDeletionProtection,
    {
      id: "google-storage-notification",
      types: ["google_storage_notification"],
      since: "7.0.0",
      schemaVersions: [0],
      steps: [dropBlank("custom_attributes", "event_types")],
      summary: "marked its empty collections as not set",
      harm: "The notification is replaced",
    },
    {
      id: "google-storage-notification-old-schema",
      types: ["google_storage_notification"],
      since: "7.0.0",
      when: isBehindFramework,
      steps: [typed],
      summary: "typed its attributes at their own schema version, which the provider upgrades",
      harm: "The provider refuses the flat attributes",
    },
  ],
});
