import { isJsonList } from "../../json/value.js";
import { CopyOf } from "../../model/attributes/edit.js";
import type { Rule } from "../rule.js";
import { dropBlank, rewrite } from "../verbs.js";

const withoutFinalDot = (name: string): string => name.replace(/(?<=.)\.$/, "");

/** Values that the provider now stores in another way. */
export const spellings = (): Rule[] => [
  {
    id: "aws-route53-zone-name",
    types: ["aws_route53_zone"],
    since: "3.0.0",
    steps: [rewrite("name", withoutFinalDot)],
    summary: "took the final dot off its name",
    harm: "A plan without a refresh replaces the zone and its records",
  },
  {
    id: "aws-route53-resolver-rule-name",
    types: ["aws_route53_resolver_rule"],
    since: "3.0.0",
    steps: [rewrite("domain_name", withoutFinalDot)],
    summary: "took the final dot off its domain_name",
    harm: "A plan without a refresh replaces the rule",
  },
  {
    id: "aws-cloudwatch-log-group-arn",
    types: ["aws_cloudwatch_log_group"],
    since: "3.0.0",
    steps: [rewrite("arn", (arn) => arn.replace(/:\*$/, ""))],
    summary: "took the final :* off its arn",
    harm: "A plan without a refresh replaces the flow logs that refer to it",
  },
  {
    id: "aws-lambda-layer-version-arns",
    types: ["aws_lambda_layer_version"],
    since: "2.0.0",
    when: ({ attributes }) => attributes.text("layer_arn").startsWith(`${attributes.text("arn")}:`),
    steps: [() => ({ values: { arn: new CopyOf("layer_arn"), layer_arn: new CopyOf("arn") } })],
    summary: "swapped arn and layer_arn, as the provider did",
    harm: "A plan without a refresh gives functions a layer with no version",
  },
  {
    id: "aws-network-acl-rule-icmp",
    types: ["aws_network_acl_rule"],
    since: "4.0.0",
    steps: [dropBlank("icmp_code", "icmp_type")],
    summary: "dropped its empty icmp_code and icmp_type, which are now numbers",
    harm: "The provider can't read the object",
  },
  {
    id: "aws-macie2-member-notification",
    types: ["aws_macie2_member"],
    since: "4.11.0",
    steps: [dropBlank("invitation_disable_email_notification")],
    summary: "dropped its empty invitation_disable_email_notification, which is now a boolean",
    harm: "The provider can't read the object",
  },
  // The default set of options never has such servers, so nothing is lost.
  {
    id: "aws-default-vpc-dhcp-options-servers",
    types: ["aws_default_vpc_dhcp_options"],
    since: "4.21.0",
    when: ({ attributes }) => !attributes.isFlat && isJsonList(attributes.get("netbios_name_servers")),
    steps: [dropBlank("netbios_name_servers")],
    summary: "dropped its empty list of netbios_name_servers, which is now a string",
    harm: "The provider can't read the object",
  },
  {
    id: "aws-sns-sms-preferences-limit",
    types: ["aws_sns_sms_preferences"],
    since: "3.65.0",
    steps: [dropBlank("monthly_spend_limit")],
    summary: "dropped its empty monthly_spend_limit, which is now a number",
    harm: "The provider can't read the object",
  },
  {
    id: "aws-ssm-activation-expired",
    types: ["aws_ssm_activation"],
    since: "2.63.0",
    steps: [dropBlank("expired")],
    summary: "dropped its empty expired, which is now a boolean",
    harm: "The provider can't read the object",
  },
];
