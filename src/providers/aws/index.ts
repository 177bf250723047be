import type { ProviderTables } from "../tables.js";
import { changedDefaults } from "./advice/defaults.js";
import { changedMeanings } from "./advice/meanings.js";
import { replacedArguments } from "./advice/replaced.js";
import { batchJobQueue } from "./batch-job-queue.js";
import { deploymentStage } from "./deployment-stage.js";
import { emr } from "./emr.js";
import { firehoseDestination } from "./firehose.js";
import { successors } from "./gone-types.js";
import { laterArguments } from "./later-arguments.js";
import { lists } from "./lists.js";
import { renamedArguments } from "./renamed-arguments.js";
import { spellings } from "./spellings.js";
import { upgraders } from "./upgraders.js";

export const aws = (): ProviderTables => ({
  rules: [
    // It tells a set by its hashes, so it comes before the lists.
    ...emr(),
    ...lists(),
    // A value from the state counts for more than a default, so these come before the later arguments.
    ...renamedArguments(),
    ...laterArguments(),
    ...spellings(),
    ...upgraders(),
    batchJobQueue,
    deploymentStage(),
    firehoseDestination(),
  ],
  successors: successors(),
  advice: [...replacedArguments(), ...changedDefaults(), ...changedMeanings()],
});
