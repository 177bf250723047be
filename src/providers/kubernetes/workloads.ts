import type { JsonObject } from "../../json/value.js";
import { CopyOf, type NewValues } from "../../model/attributes/edit.js";
import { AttributeView } from "../../model/attributes/view.js";
import type { Rule, Verb } from "../rule.js";
import { derive, dropBlank, fill, only, since } from "../verbs.js";
import { containersOf, workloads, type Workload } from "./pod-specs.js";

/** Before 1.8.0 the provider switched the token off for these, and left it to the cluster for the others. */
const WITHOUT_TOKEN = ["pod", "replication_controller", "deployment"];

function podRule(workload: Workload): Rule {
  const { name, pod, isFixed, types } = workload;
  const containers = containersOf(workload);
  const amounts = containers.flatMap((container) =>
    ["limits.*.cpu", "limits.*.memory", "requests.*.cpu", "requests.*.memory"].map(
      (path) => `${container}.resources.*.${path}`,
    ),
  );
  return {
    id: `kubernetes-${name.replaceAll("_", "-")}-spec`,
    types,
    since: "1.8.0",
    schemaVersions: [0],
    steps: [
      fill({ [`${pod}.share_process_namespace`]: false }),
      only(() => WITHOUT_TOKEN.includes(name), fill({ [`${pod}.automount_service_account_token`]: false })),
      ...containers.flatMap((container) => [
        fill({ [`${container}.security_context.*.allow_privilege_escalation`]: true }),
        since(
          "1.10.0",
          derive(`${container}.volume_mount.*.mount_propagation`, () => "None"),
        ),
      ]),
      since("1.13.3", fill({ [`${pod}.enable_service_links`]: true })),
      // The provider's upgrader makes maps of these blocks, where an empty string would be an amount.
      since("2.0.0", dropBlank(...amounts)),
    ],
    summary: "stored what its pods have for the settings that came later, and dropped empty resource amounts",
    harm: isFixed ? "The object is replaced" : "The plan shows an update of the pods",
  };
}

const TEMPLATE = "spec.0.template.0";

const nestTemplate: Verb = ({ attributes }) => {
  const [template = new Map<string, never>()] = attributes.blocks("spec.0.template");
  const values: Record<string, NewValues[string]> = {
    [`${TEMPLATE}.spec`]: [new Map()],
    [`${TEMPLATE}.metadata`]: [new Map()],
    // The old provider labelled the pods with the selector.
    [`${TEMPLATE}.metadata.0.labels`]: new CopyOf("spec.0.selector"),
  };
  for (const name of template.keys()) {
    if (name === "spec" || name === "metadata") continue;
    values[`${TEMPLATE}.spec.0.${name}`] = new CopyOf(`${TEMPLATE}.${name}`);
    values[`${TEMPLATE}.${name}`] = null;
  }
  return { values };
};

/** The cluster adds this volume to a pod, and mounts it in each container. */
const dropToken: Verb = ({ attributes }) => {
  const prefix = `${attributes.text("spec.0.service_account_name") || "default"}-token-`;
  const isToken = (block: JsonObject): boolean => {
    const name = AttributeView.ofBlock(block).text("name");
    return name.startsWith(prefix) && /^[a-z0-9]{5}$/.test(name.slice(prefix.length));
  };
  const lists = ["spec.*.volume", "spec.*.container.*.volume_mount", "spec.*.init_container.*.volume_mount"]
    .flatMap((pattern) => attributes.paths(pattern))
    .filter((path) => attributes.blocks(path).some(isToken));
  return {
    values: Object.fromEntries(
      lists.map((path) => [path, attributes.blocks(path).filter((block) => !isToken(block))]),
    ),
  };
};

export const workloadRules = (): Rule[] => [
  {
    id: "kubernetes-replication-controller-template",
    types: ["kubernetes_replication_controller", "kubernetes_replication_controller_v1"],
    since: "2.0.0",
    schemaVersions: [0],
    when: ({ attributes }) =>
      attributes.blocks(`${TEMPLATE}.container`).length > 0 &&
      attributes.blocks(`${TEMPLATE}.spec`).length === 0,
    steps: [nestTemplate],
    todo: [
      "template {",
      "  metadata {",
      '    labels = "<the same map as selector>"',
      "  }",
      "  spec {",
      "    # what was directly in template",
      "  }",
      "}",
    ],
    summary: "moved the pod's settings from template into template.spec",
    harm: "The containers are lost, and the controller is replaced",
  },
  {
    id: "kubernetes-pod-token",
    types: ["kubernetes_pod", "kubernetes_pod_v1"],
    since: "2.0.0",
    schemaVersions: [0],
    steps: [dropToken],
    summary: "left out the token volume that the cluster added, as today's provider does",
    harm: "The pod is replaced",
  },
  ...workloads().map(podRule),
];
