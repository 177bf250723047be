import type { ProviderTables } from "../knowledge.js";
import { batchJobQueue } from "./batch-job-queue.js";

export const aws = (): ProviderTables => ({ rules: [batchJobQueue] });
