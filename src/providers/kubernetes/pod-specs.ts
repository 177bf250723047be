const TEMPLATE = "spec.*.template.*.spec.*";

export interface Workload {
  readonly name: string;
  /** The path to its pod's specification. */
  readonly pod: string;
  /** Whether a change to that specification replaces the object. */
  readonly isFixed: boolean;
  /** The names under which the provider has it: a state may come with either, or move with `--retype`. */
  readonly types: readonly string[];
}

const workload = (name: string, pod: string, isFixed: boolean, versioned = name): Workload => ({
  name,
  pod,
  isFixed,
  types: [`kubernetes_${name}`, `kubernetes_${versioned}_v1`],
});

export const workloads = (): Workload[] => [
  workload("pod", "spec.*", true),
  workload("job", TEMPLATE, true),
  workload("replication_controller", TEMPLATE, true),
  workload("deployment", TEMPLATE, false),
  workload("daemonset", TEMPLATE, false, "daemon_set"),
  workload("stateful_set", TEMPLATE, false),
  workload("cron_job", `spec.*.job_template.*.${TEMPLATE}`, false),
];

export const containersOf = ({ pod }: Workload): string[] => [
  `${pod}.container.*`,
  `${pod}.init_container.*`,
];
