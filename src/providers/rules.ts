import { googleBigtableClusters } from "./google/bigtable-clusters.js";
import { googleInstanceGroupManager } from "./google/instance-group-manager.js";
import { googleInstanceTemplate } from "./google/instance-template.js";
import { googleProjectAppEngine } from "./google/project-app-engine.js";
import { googleProjectDefaults } from "./google/project-defaults.js";
import { googleProjectSkipDelete } from "./google/project-skip-delete.js";
import { googleSqlDeletionProtection } from "./google/sql-deletion-protection.js";
import { googleStorageNotification } from "./google/storage-notification.js";
import { localEmptyFile } from "./local/empty-file.js";
import { localFilePermissions } from "./local/file-permissions.js";
import { randomPetSeparator } from "./random/pet-separator.js";
import type { Rule } from "./rule.js";
import { tlsCertificates } from "./tls/certificates.js";

/** In the order in which they run. */
export const RULES: readonly Rule[] = [
  googleBigtableClusters,
  googleInstanceGroupManager,
  googleInstanceTemplate,
  googleProjectAppEngine,
  googleProjectSkipDelete,
  googleProjectDefaults,
  googleSqlDeletionProtection,
  googleStorageNotification,
  localEmptyFile,
  localFilePermissions,
  randomPetSeparator,
  tlsCertificates,
];
