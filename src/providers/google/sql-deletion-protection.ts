import type { Rule } from "../rule.js";
import { deletionPolicy } from "./shared.js";

/** The provider protects a database by default, but only once an apply has stored that default. */
export const googleSqlDeletionProtection: Rule = {
  id: "google-sql-deletion-protection",
  since: "3.44.0",
  types: ["google_sql_database_instance"],
  schemaVersions: [0],
  steps: [
    (object) => {
      const { attributes } = object;
      if (attributes.has("deletion_protection")) return undefined;
      return {
        values: {
          deletion_protection: true,
          ...deletionPolicy(object),
          // A computed list that is null plans as a change. The next refresh fills these in.
          ...attributes.missing({ available_maintenance_versions: [], dns_names: [], replica_names: [] }),
        },
        sensitive: ["root_password", "server_ca_cert"],
      };
    },
  ],
  summary: "switched on deletion_protection, the provider's default",
  harm: "The instance is unprotected until an apply",
};
