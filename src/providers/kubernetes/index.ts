import { fillPerType } from "../per-type.js";
import type { ProviderTables, Succession } from "../tables.js";
import { mapToBlock } from "../verbs.js";
import { advice } from "./advice.js";
import { workloadRules } from "./workloads.js";

const POD_SECURITY: Succession = {
  types: [],
  how: "Kubernetes has removed the API. Pod Security Admission, which labels on a namespace control, takes its place.",
};

export const kubernetes = (): ProviderTables => ({
  rules: [
    ...workloadRules(),
    // Each value is the one that Kubernetes gives to an object that is created without the argument.
    ...fillPerType({
      kubernetes_persistent_volume: { "1.13.0": { "spec.*.volume_mode": "Filesystem" } },
      kubernetes_priority_class: { "2.14.0": { preemption_policy: "PreemptLowerPriority" } },
      kubernetes_storage_class: { "1.5.0": { volume_binding_mode: "Immediate" } },
    }),
    {
      id: "kubernetes-role-ref",
      types: ["role_binding", "cluster_role_binding"].flatMap((name) => [
        `kubernetes_${name}`,
        `kubernetes_${name}_v1`,
      ]),
      since: "1.6.1",
      steps: [mapToBlock("role_ref")],
      summary: "made the map role_ref a block",
      harm: "The role is lost, and the binding is replaced",
    },
  ],
  successors: {
    kubernetes_pod_security_policy: POD_SECURITY,
    kubernetes_pod_security_policy_v1beta1: POD_SECURITY,
  },
  advice: advice(),
});
