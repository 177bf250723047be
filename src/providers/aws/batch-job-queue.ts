import { isJsonList, JsonNumber, type JsonValue } from "../../json/value.js";
import type { Rule, Verb } from "../rule.js";
import { dropBlank, isBehindFramework, typed } from "../verbs.js";

/** The old provider sent each one's position in the list as its order. */
const orderEnvironments: Verb = ({ attributes, frameworkVersion }) => {
  const environments = attributes.get("compute_environments");
  if (frameworkVersion !== 2 || !isJsonList(environments) || environments.length === 0) return undefined;
  const order = environments.map(
    (arn, position) =>
      new Map<string, JsonValue>([
        ["compute_environment", arn],
        ["order", new JsonNumber(String(position))],
      ]),
  );
  return { values: { compute_environment_order: order, compute_environments: null } };
};

/** The provider's own upgraders are reported to fail with "Value Conversion Error", so this does their work. */
export const batchJobQueue: Rule = {
  id: "aws-batch-job-queue",
  types: ["aws_batch_job_queue"],
  since: "5.14.0",
  when: (object) => isBehindFramework(object) && (object.frameworkVersion ?? 0) <= 2,
  steps: [
    typed,
    dropBlank("scheduling_policy_arn"),
    orderEnvironments,
    ({ frameworkVersion }) => ({ schemaVersion: frameworkVersion }),
  ],
  summary: "brought the queue to the provider's schema version, with its compute environments in order",
  harm: "The provider refuses the flat attributes",
};
