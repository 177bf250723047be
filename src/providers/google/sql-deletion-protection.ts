import type { Rule } from "../rule.js";
import { fill } from "../verbs.js";
import { deletionPolicy } from "./shared.js";

/** The provider protects a database by default, but only once an apply has stored that default. */
export const sqlDeletionProtection = (): Rule => ({
  id: "google-sql-deletion-protection",
  types: ["google_sql_database_instance"],
  since: "3.44.0",
  schemaVersions: [0],
  when: ({ attributes }) => !attributes.has("deletion_protection"),
  steps: [
    () => ({ values: { deletion_protection: true }, sensitive: ["root_password", "server_ca_cert"] }),
    deletionPolicy(),
    // A computed list that is null plans as a change. The next refresh fills these in.
    fill({ available_maintenance_versions: [], dns_names: [], replica_names: [] }),
  ],
  summary: "switched on deletion_protection, the provider's default",
  harm: "The instance is unprotected until an apply",
});
