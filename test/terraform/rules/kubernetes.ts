import type { Proof } from "./proof.js";

const madeUp = { release: "1.11.4" };

/** The flat attributes of a pod's specification as the first releases stored them, below a prefix. */
const podAt = (prefix: string): Record<string, string> =>
  Object.fromEntries(
    Object.entries({
      "container.#": "1",
      "container.0.name": "web",
      "container.0.image": "nginx",
      "container.0.stdin": "false",
      "container.0.stdin_once": "false",
      "container.0.tty": "false",
      "container.0.termination_message_path": "/dev/termination-log",
      "container.0.resources.#": "1",
      "container.0.resources.0.limits.#": "1",
      "container.0.resources.0.limits.0.cpu": "1",
      "container.0.resources.0.limits.0.memory": "",
      dns_policy: "ClusterFirst",
      host_ipc: "false",
      host_network: "false",
      host_pid: "false",
      restart_policy: "Always",
      termination_grace_period_seconds: "30",
    }).map(([key, value]) => [`${prefix}.${key}`, value]),
  );

const NAMED = {
  id: "default/web",
  "metadata.#": "1",
  "metadata.0.name": "web",
  "metadata.0.namespace": "default",
};
const metadata = [{ name: "web" }];
const POD = {
  automount_service_account_token: false,
  container: [{ name: "web", image: "nginx", resources: [{ limits: { cpu: "1" } }] }],
};
const TEMPLATE = { metadata: [{ labels: { app: "web" } }], spec: [POD] };
const CONTROLLER = {
  ...NAMED,
  "spec.#": "1",
  "spec.0.selector.%": "1",
  "spec.0.selector.app": "web",
  "spec.0.template.#": "1",
  ...podAt("spec.0.template.0"),
};
const controller = { metadata, spec: [{ selector: { app: "web" }, template: [TEMPLATE] }] };

const linked = { template: [{ spec: [{ enable_service_links: true }] }] };
const updatedInPlace = (name: string, spec: NonNullable<Proof["reads"]>): Proof => ({
  rule: `kubernetes-${name}-spec`,
  madeUp: { ...madeUp, variant: "blocks" },
  harm: "misread",
  reads: { spec: [spec] },
});

export const kubernetes: Proof[] = [
  {
    rule: "kubernetes-pod-spec",
    old: { ...NAMED, "spec.#": "1", ...podAt("spec.0") },
    configuration: { metadata, spec: [POD] },
    harm: "replaced",
    detail: "enable_service_links",
  },
  {
    rule: "kubernetes-pod-token",
    old: {
      ...NAMED,
      "spec.#": "1",
      ...podAt("spec.0"),
      "spec.0.automount_service_account_token": "true",
      "spec.0.volume.#": "2",
      "spec.0.volume.1.name": "cache",
      "spec.0.volume.0.name": "default-token-x7k2p",
      "spec.0.container.0.volume_mount.#": "2",
      "spec.0.container.0.volume_mount.1.name": "cache",
      "spec.0.container.0.volume_mount.1.mount_path": "/cache",
      "spec.0.container.0.volume_mount.0.name": "default-token-x7k2p",
      "spec.0.container.0.volume_mount.0.mount_path": "/var/run/secrets/kubernetes.io/serviceaccount",
    },
    configuration: {
      metadata,
      spec: [
        {
          container: POD.container.map((one) => ({
            ...one,
            volume_mount: [{ name: "cache", mount_path: "/cache" }],
          })),
          volume: [{ name: "cache" }],
        },
      ],
    },
    harm: "replaced",
    detail: "volume_mount",
  },
  {
    rule: "kubernetes-job-spec",
    old: {
      ...NAMED,
      "spec.#": "1",
      "spec.0.completions": "1",
      "spec.0.template.#": "1",
      "spec.0.template.0.metadata.#": "1",
      "spec.0.template.0.spec.#": "1",
      "spec.0.template.0.spec.0.automount_service_account_token": "false",
      ...podAt("spec.0.template.0.spec.0"),
      "spec.0.template.0.spec.0.restart_policy": "Never",
    },
    configuration: { metadata, spec: [{ template: [{ metadata: [{}], spec: [POD] }] }] },
    harm: "replaced",
    detail: "enable_service_links",
  },
  {
    rule: "kubernetes-replication-controller-template",
    old: CONTROLLER,
    configuration: controller,
    harm: "replaced",
  },
  {
    rule: "kubernetes-replication-controller-spec",
    old: CONTROLLER,
    configuration: controller,
    harm: "replaced",
    detail: "enable_service_links",
  },
  ...["deployment", "daemonset", "stateful-set"].map((name) => updatedInPlace(name, linked)),
  updatedInPlace("cron-job", { job_template: [{ spec: [linked] }] }),
  { rule: "kubernetes-persistent-volume-defaults", madeUp, harm: "replaced", detail: "volume_mode" },
  { rule: "kubernetes-priority-class-defaults", madeUp, harm: "replaced", detail: "preemption_policy" },
  {
    rule: "kubernetes-storage-class-defaults",
    madeUp,
    old: { volume_binding_mode: null },
    harm: "replaced",
    detail: "volume_binding_mode",
  },
  {
    rule: "kubernetes-role-ref",
    old: {
      ...NAMED,
      "role_ref.%": "3",
      "role_ref.api_group": "rbac.authorization.k8s.io",
      "role_ref.kind": "Role",
      "role_ref.name": "viewer",
    },
    configuration: {
      metadata,
      role_ref: [{ api_group: "rbac.authorization.k8s.io", kind: "Role", name: "viewer" }],
      subject: [{ kind: "User", name: "ops" }],
    },
    harm: "replaced",
    detail: "role_ref",
  },
];
