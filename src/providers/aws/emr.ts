import type { JsonValue } from "../../json/value.js";
import { isBlank, type AttributeView } from "../../model/attributes/view.js";
import type { Rule, Verb } from "../rule.js";
import { toValue, warn } from "../verbs.js";

const KEPT = [
  "autoscaling_policy",
  "bid_price",
  "ebs_config",
  "id",
  "instance_count",
  "instance_type",
  "name",
];

/** The group from its `instance_group` block, which later releases filled in however it was configured. */
function groupOf(attributes: AttributeView, role: "master" | "core"): JsonValue | undefined {
  const block = attributes
    .blocks("instance_group")
    .find((one) => one.get("instance_role") === role.toUpperCase());
  const type = attributes.text(`${role}_instance_type`);
  if (!block) {
    // A cluster that was given only a type has one master node.
    const count = role === "master" && { instance_count: 1 };
    return type === "" ? undefined : toValue({ ...count, instance_type: type });
  }
  const names = role === "core" ? KEPT : KEPT.filter((name) => name !== "autoscaling_policy");
  return new Map([...block].filter(([name]) => names.includes(name)));
}

const copyGroup =
  (role: "master" | "core"): Verb =>
  ({ attributes }) => {
    const name = `${role}_instance_group`;
    const group = isBlank(attributes.get(name)) ? groupOf(attributes, role) : undefined;
    return group === undefined ? undefined : { values: { [name]: [group] } };
  };

const oneVolume: Verb = ({ attributes }) => {
  const unset = attributes
    .paths("ebs_config.*.volumes_per_instance")
    .filter((path) => ["", "0"].includes(attributes.text(path)));
  return { values: Object.fromEntries(unset.map((path) => [path, toValue(1)])) };
};

export const emr = (): Rule[] => [
  {
    id: "aws-emr-cluster-groups",
    types: ["aws_emr_cluster"],
    since: "3.0.0",
    steps: [copyGroup("master"), copyGroup("core")],
    summary: "copied its master and core groups into master_instance_group and core_instance_group",
    harm: "A plan without a refresh replaces the cluster",
  },
  // The old provider sent no number where it stored 0, and AWS then attached one volume.
  {
    id: "aws-emr-instance-group-volumes",
    types: ["aws_emr_instance_group"],
    since: "2.11.0",
    steps: [oneVolume],
    summary: "stored the one volume that each ebs_config stood for",
    harm: "A plan without a refresh replaces the group",
  },
  // A set went to AWS in the order of its hashes, which need not be that of the configuration. Only arguments
  // that change their place force a replacement.
  {
    id: "aws-emr-cluster-bootstrap-order",
    types: ["aws_emr_cluster"],
    since: "2.56.0",
    when: ({ attributes }) =>
      attributes.blocks("bootstrap_action").some((action) => !isBlank(action.get("args") ?? null)) &&
      attributes
        .elementKeys("bootstrap_action")
        .slice(1)
        .some((key, at) => key !== String(at + 1)),
    steps: [
      warn(
        "its bootstrap actions now have an order, and the cluster is replaced if the configuration has another one",
        "Write them in the order that `aws emr list-bootstrap-actions` gives",
      ),
    ],
    summary: "warned that the order of its bootstrap actions now counts, and changed nothing",
    harm: "The cluster may be replaced, with no hint of the cause",
  },
];
