import type { ProviderTables } from "../tables.js";
import { batchJobQueue } from "./batch-job-queue.js";

export const aws = (): ProviderTables => ({ rules: [batchJobQueue] });
