import type { ProviderTables } from "../tables.js";
import { changedBehaviour } from "./advice/behaviour.js";
import { replacedArguments } from "./advice/replaced.js";
import { bigtableClusters } from "./bigtable-clusters.js";
import { container } from "./container.js";
import { movesToBeta, successors } from "./gone-types.js";
import { instanceDisks } from "./instance-disks.js";
import { instanceGroupManager } from "./instance-group-manager.js";
import { instanceTemplates } from "./instance-template.js";
import { kms } from "./kms.js";
import { laterArguments } from "./later-arguments.js";
import { places } from "./places.js";
import { projects } from "./project.js";
import { renamedArguments } from "./renamed-arguments.js";
import { sqlDeletionProtection } from "./sql-deletion-protection.js";
import { upgraders } from "./upgraders.js";

export const google = (): ProviderTables => ({
  rules: [
    bigtableClusters(),
    instanceGroupManager(),
    ...instanceTemplates(),
    ...projects(),
    sqlDeletionProtection(),
    // A node pool's own links count for more than its cluster's, so this comes before the places.
    ...container(),
    ...places(),
    // These change an id that the places read.
    ...kms(),
    ...renamedArguments(),
    // It makes blocks that the later arguments complete.
    instanceDisks(),
    ...laterArguments(),
    ...upgraders(),
    ...movesToBeta(),
  ],
  successors: successors(),
  advice: [...replacedArguments(), ...changedBehaviour()],
});
