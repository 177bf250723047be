import type { Subject, TypeSamples } from "../subject.js";
import { isObject, isZero, type Value, type Values } from "../values.js";

function containersIn(value: Value | undefined): Values[] {
  return [value ?? null]
    .flat()
    .filter(isObject)
    .flatMap((block) => [
      ...[block.container ?? null, block.init_container ?? null].flat().filter(isObject),
      ...["spec", "template", "job_template"].flatMap((name) => containersIn(block[name])),
    ]);
}

const workload = (pod: string): TypeSamples => ({
  always: [`${pod}.container.name`],
  // They were computed, though the cluster adds none but the token of a pod, which a proof has.
  never: [`${pod}.container.volume_mount`, `${pod}.init_container.volume_mount`],
  // The guide for 2.0.0 makes maps of these blocks.
  port: (configuration) => {
    for (const { resources = null } of containersIn(configuration)) {
      for (const block of [resources].flat().filter(isObject)) {
        for (const name of ["limits", "requests"]) {
          const amounts = block[name];
          if (amounts !== undefined) block[name] = [amounts].flat().find((one) => !isZero(one)) ?? null;
        }
      }
    }
  },
});

const TEMPLATE = "spec.template.spec";

export const kubernetes: Subject = {
  name: "kubernetes",
  old: [{ version: "1.11.4" }],
  today: "3.1.0",
  configuration: { host: "http://127.0.0.1:9", token: "dummy", load_config_file: false },
  types: {
    // Its init containers were computed too.
    kubernetes_replication_controller: {
      ...workload(TEMPLATE),
      always: [`${TEMPLATE}.container.name`, `${TEMPLATE}.init_container.name`],
    },
    kubernetes_pod: workload("spec"),
    kubernetes_cron_job: workload(`spec.job_template.${TEMPLATE}`),
    ...Object.fromEntries(
      ["job", "deployment", "daemonset", "stateful_set"].map((name) => [
        `kubernetes_${name}`,
        workload(TEMPLATE),
      ]),
    ),
  },
};
