import { isJsonList } from "../../json/value.js";
import type { AttributeView } from "../../model/attributes/view.js";
import type { ArgumentAdvice } from "../tables.js";
import { containersOf, workloads, type Workload } from "./pod-specs.js";

function podAdvice(workload: Workload): ArgumentAdvice[] {
  const { pod, isFixed: replaces, types } = workload;
  const containers = containersOf(workload);
  const token = `${pod}.automount_service_account_token`;
  const ids = [
    `${pod}.security_context.*.fs_group`,
    ...[pod, ...containers].flatMap((owner) =>
      ["run_as_user", "run_as_group"].map((name) => `${owner}.security_context.*.${name}`),
    ),
  ];
  const amounts = containers.flatMap((container) =>
    ["limits", "requests"].map((name) => [name, `${container}.resources.*.${name}`] as const),
  );
  // An object with this block of 2.0.3 was written under today's defaults, so its configuration says what it has.
  const isOld = (attributes: AttributeView): boolean =>
    !attributes.paths(`${pod}.topology_spread_constraint`).some((path) => attributes.hasKey(path));
  const common = { types, since: "2.0.0" };
  return [
    {
      ...common,
      kind: "default-changed",
      path: token,
      oldDefault: "false",
      replaces,
      // Before 1.8.0 the state had no such attribute.
      when: (attributes) =>
        (isOld(attributes) && attributes.paths(token).some((path) => !attributes.isTrue(path))) ||
        attributes.has("spec.0.template.0.container.0"),
    },
    ...ids.map((path): ArgumentAdvice => ({
      ...common,
      kind: "default-changed",
      path,
      oldDefault: "0",
      when: (attributes) =>
        isOld(attributes) && attributes.paths(path).some((one) => attributes.text(one) === "0"),
      replaces,
      how: "The old provider sent 0, which is root, for an id that was not set.",
    })),
    ...amounts.map(([name, path]): ArgumentAdvice => ({
      ...common,
      kind: "removed",
      path,
      replacement: `${name} = { ... }`,
      when: (attributes) =>
        attributes.paths(path).some((one) => isJsonList(attributes.get(one)) && attributes.has(`${one}.0`)),
      how: "It is a map now, and no longer a block.",
    })),
  ];
}

export const advice = (): ArgumentAdvice[] => [
  ...workloads().flatMap(podAdvice),
  {
    kind: "default-changed",
    types: ["kubernetes_service_account"],
    path: "automount_service_account_token",
    since: "2.0.0",
    oldDefault: "false",
    when: (attributes) => !attributes.isTrue("automount_service_account_token"),
  },
  {
    kind: "meaning-changed",
    types: ["kubernetes_service", "kubernetes_ingress"],
    path: "load_balancer_ingress",
    since: "2.0.0",
    replacement: "status[0].load_balancer[0].ingress",
    when: (attributes) => attributes.blocks("load_balancer_ingress").length > 0,
  },
  {
    kind: "removed",
    types: ["kubernetes_role_binding", "kubernetes_cluster_role_binding"],
    path: "role_ref",
    since: "1.6.1",
    replacement: "role_ref { ... }",
    when: (attributes) => attributes.has("role_ref.name"),
    how: "It is a block now, and no longer a map.",
  },
];
