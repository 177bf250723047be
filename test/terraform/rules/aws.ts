import type { Proof } from "./proof.js";

export const aws: Proof[] = [
  {
    rule: "aws-batch-job-queue",
    old: {
      id: "arn:aws:batch:us-east-1:123456789012:job-queue/jobs",
      arn: "arn:aws:batch:us-east-1:123456789012:job-queue/jobs",
      name: "jobs",
      priority: "1",
      state: "ENABLED",
      "compute_environments.#": "1",
      "compute_environments.0": "arn:aws:batch:us-east-1:123456789012:compute-environment/spot",
    },
    harm: "error",
    detail: "flatmap states cannot be unmarshaled",
    reads: {
      compute_environment_order: [
        { compute_environment: "arn:aws:batch:us-east-1:123456789012:compute-environment/spot", order: 0 },
      ],
    },
  },
];
