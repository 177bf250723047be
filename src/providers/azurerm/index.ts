import type { Rule } from "../rule.js";
import type { ProviderTables } from "../tables.js";
import { warn } from "../verbs.js";
import { changedDefaults } from "./advice/defaults.js";
import { replacements } from "./advice/replacements.js";
import { values } from "./advice/values.js";
import { changedTypes } from "./changed-types.js";
import { containerGroup } from "./container-group.js";
import { ids } from "./ids.js";
import { keyVaultItems } from "./key-vault-items.js";
import { kubernetesCluster } from "./kubernetes-cluster.js";
import { laterArguments } from "./later-arguments.js";
import { parents } from "./parents.js";
import { renameAdvice, renamedArguments } from "./renamed-arguments.js";
import { renamedTypes } from "./retypes/renamed.js";
import { splitTypes } from "./retypes/split.js";
import { sqlTypes } from "./retypes/sql.js";
import { spellings } from "./spellings.js";
import { successors } from "./successors.js";
import { oldSchemas, upgraders } from "./upgraders.js";

const classicConnectionMonitor = (): Rule => ({
  id: "azurerm-network-connection-monitor-classic",
  types: ["azurerm_network_connection_monitor"],
  since: "2.36.0",
  when: ({ attributes }) => attributes.text("network_watcher_id") === "",
  steps: [
    warn(
      "it is a classic connection monitor, which the provider refuses to read",
      "Take it out with `terraform state rm`, migrate it to a version 2 monitor in Azure, and import that",
    ),
  ],
  summary: "only warns, as the object itself must change",
  harm: "A refresh fails, and without one the monitor is replaced",
});

export const azurerm = (): ProviderTables => ({
  // Typing needs the lists numbered. A copied value counts for more than a later argument's, and may need respelling.
  rules: [
    ...changedTypes(),
    ...oldSchemas(),
    ...upgraders(),
    ...parents(),
    keyVaultItems(),
    ...renamedArguments(),
    ...kubernetesCluster(),
    containerGroup(),
    ...laterArguments(),
    ...spellings(),
    ...ids(),
    classicConnectionMonitor(),
    ...renamedTypes(),
    ...sqlTypes(),
    ...splitTypes(),
  ],
  successors: successors(),
  advice: [...changedDefaults(), ...renameAdvice(), ...replacements(), ...values()],
});
