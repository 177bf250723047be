import type { AttributeView } from "../../../model/attributes/view.js";
import type { ArgumentAdvice } from "../../tables.js";

/** Before 6.0.0, the provider stored the SHA-1 of an instance's user data. */
const hasHashedUserData = (attributes: AttributeView): boolean =>
  /^[\da-f]{40}$/.test(attributes.text("user_data"));

const rows = (): Omit<ArgumentAdvice, "kind">[] => [
  {
    types: ["aws_db_instance"],
    path: "id",
    since: "5.0.0",
    replacement: "identifier",
    how: "Look at `replicate_source_db` first, and at states that read such an output.",
  },
  {
    types: ["aws_acm_certificate"],
    path: "domain_validation_options",
    since: "3.0.0",
    when: (attributes) => attributes.elementKeys("domain_validation_options").length > 0,
    how: "It is now a set, which takes no index.",
  },
  {
    types: ["aws_cloudwatch_log_group"],
    path: "arn",
    since: "3.0.0",
    how: "It no longer ends in `:*`, which a policy or a trail must now add.",
  },
  {
    types: ["aws_instance"],
    path: "user_data",
    since: "6.0.0",
    when: hasHashedUserData,
    how: "It is now the text, not a hash. Plan with a refresh: without one, the plan sets it again, which restarts the instance.",
  },
  {
    types: ["aws_spot_instance_request"],
    path: "user_data",
    since: "6.0.0",
    replaces: true,
    when: hasHashedUserData,
    how: "It is now the text, and the state has only a hash of that, so the request is replaced unless it is in `ignore_changes`.",
    snippet: ["lifecycle {", "  ignore_changes = [user_data]", "}"],
  },
  {
    types: ["aws_lambda_function"],
    path: "reserved_concurrent_executions",
    since: "2.0.0",
    when: (attributes) => attributes.text("reserved_concurrent_executions") === "0",
    how: "A configured 0 used to mean no reservation, which is now -1. Today it stops the function.",
  },
  {
    types: ["aws_lambda_layer_version"],
    path: "layer_arn",
    since: "2.0.0",
    replacement: "arn",
    when: (attributes) => /:layer:[^:]+:\d+$/.test(attributes.text("layer_arn")),
    how: "The two were swapped.",
  },
  {
    types: ["aws_route53_zone"],
    path: "name",
    since: "3.0.0",
    how: "It no longer ends in a dot.",
  },
];

export const changedMeanings = (): ArgumentAdvice[] =>
  rows().map((row) => ({ kind: "meaning-changed", ...row }));
