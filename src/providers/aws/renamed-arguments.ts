import { isJsonList } from "../../json/value.js";
import { isBlank } from "../../model/attributes/view.js";
import type { Rule, Verb } from "../rule.js";
import { copy, derive } from "../verbs.js";

const zoneNetwork: Verb = ({ attributes }) => {
  if (attributes.text("vpc_id") === "" || !isBlank(attributes.get("vpc"))) return undefined;
  return { values: { vpc: [new Map(["vpc_id", "vpc_region"].map((name) => [name, attributes.get(name)]))] } };
};

/** Each copies a value to its new name. The old one stays, for an older provider and for the checklist. */
export const renamedArguments = (): Rule[] => [
  {
    id: "aws-autoscaling-attachment-target-group",
    types: ["aws_autoscaling_attachment"],
    since: "5.0.0",
    steps: [copy("alb_target_group_arn", "lb_target_group_arn")],
    summary: "copied alb_target_group_arn to lb_target_group_arn",
    harm: "The attachment is made again",
  },
  {
    id: "aws-dx-gateway-association-gateway",
    types: ["aws_dx_gateway_association", "aws_dx_gateway_association_proposal"],
    since: "3.0.0",
    steps: [
      copy("vpn_gateway_id", "associated_gateway_id"),
      derive("associated_gateway_type", ({ attributes }) =>
        attributes.text("vpn_gateway_id") === "" ? "" : "virtualPrivateGateway",
      ),
    ],
    summary: "copied vpn_gateway_id to associated_gateway_id, and stored the gateway's type",
    harm: "The provider crashes, or a plan without a refresh replaces the object",
  },
  {
    id: "aws-elasticache-replication-group-arguments",
    types: ["aws_elasticache_replication_group"],
    since: "5.0.0",
    steps: [
      copy("replication_group_description", "description"),
      copy("number_cache_clusters", "num_cache_clusters"),
      copy("cluster_mode.0.num_node_groups", "num_node_groups"),
      copy("cluster_mode.0.replicas_per_node_group", "replicas_per_node_group"),
    ],
    summary: "copied its description and its numbers of nodes to their new names",
    harm: "A plan without a refresh resizes the group from zero",
  },
  // AWS allows one role in a profile.
  {
    id: "aws-iam-instance-profile-role",
    types: ["aws_iam_instance_profile"],
    since: "3.0.0",
    steps: [
      derive("role", ({ attributes }) => {
        const roles = attributes.get("roles");
        return isJsonList(roles) && roles.length === 1 && typeof roles[0] === "string" ? roles[0] : "";
      }),
    ],
    summary: "copied the one element of roles to role",
    harm: "A plan without a refresh adds the role a second time",
  },
  {
    id: "aws-route53-zone-vpc",
    types: ["aws_route53_zone"],
    since: "2.0.0",
    steps: [zoneNetwork],
    summary: "copied vpc_id and vpc_region into a vpc block",
    harm: "A plan without a refresh associates the network a second time",
  },
  {
    id: "aws-spot-instance-request-behavior",
    types: ["aws_spot_instance_request"],
    since: "3.50.0",
    steps: [copy("instance_interruption_behaviour", "instance_interruption_behavior")],
    summary: "copied instance_interruption_behaviour to instance_interruption_behavior",
    harm: "A plan without a refresh replaces the request",
  },
];
