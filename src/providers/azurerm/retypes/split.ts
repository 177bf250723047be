// Types that have a successor for each kind of object. A rule takes only the objects of its own kind.
import type { Condition, Rule, Verb } from "../../rule.js";
import { beyondRepair, drop, fill, move, only } from "../../verbs.js";
import { ancestor, flag } from "../shared.js";
import { retype } from "./row.js";

const refuseUnless = (condition: Condition, attribute: string): Verb =>
  only(
    (object) => !condition(object),
    () =>
      beyondRepair(
        `its \`${attribute}\` belongs to another successor`,
        "Run again on the result, with the successor that fits",
      ),
  );

function scopeKind(scope: string): string {
  if (/^\/providers\/Microsoft\.Management\/managementGroups\/[^/]+\/?$/i.test(scope)) {
    return "management_group";
  }
  if (/^\/subscriptions\/[^/]+\/?$/i.test(scope)) return "subscription";
  return /^\/subscriptions\/[^/]+\/resourceGroups\/[^/]+\/?$/i.test(scope) ? "resource_group" : "resource";
}

function byScope(name: string, since: string, ...steps: Verb[]): Rule[] {
  return ["management_group", "subscription", "resource_group", "resource"].map((kind) =>
    retype(`azurerm_${name}`, `azurerm_${kind}_${name}`, since, {
      steps: [
        refuseUnless(({ attributes }) => scopeKind(attributes.text("scope")) === kind, "scope"),
        move("scope", `${kind}_id`),
        ...steps,
      ],
      todo: [`${kind}_id = "<its scope>"`],
    }),
  );
}

/** The old type stored a block for having no identity. */
const noIdentity = only(({ attributes }) => attributes.text("identity.0.type") === "None", drop("identity"));

function endpoint(kind: string, ...steps: Verb[]): Rule {
  return retype("azurerm_traffic_manager_endpoint", `azurerm_traffic_manager_${kind}_endpoint`, "2.95.0", {
    steps: [
      refuseUnless(({ attributes }) => attributes.text("type").toLowerCase() === `${kind}endpoints`, "type"),
      ancestor("profile_id", "trafficManagerProfiles"),
      flag("enabled", "endpoint_status", "Enabled"),
      ...steps,
      drop("endpoint_monitor_status", "endpoint_status", "min_child_endpoints", "profile_name"),
      drop("resource_group_name", "type"),
    ],
    todo: [`profile_id = "<its profile's id>"`],
  });
}

const notNested = drop("minimum_required_child_endpoints_ipv4", "minimum_required_child_endpoints_ipv6");

export const splitTypes = (): Rule[] => [
  ...byScope(
    "policy_assignment",
    "2.66.0",
    move("enforcement_mode", "enforce"),
    fill({ enforce: true }),
    noIdentity,
  ),
  ...byScope("policy_remediation", "3.0.0"),
  endpoint("azure", notNested, drop("endpoint_location", "target")),
  endpoint("external", notNested, drop("target_resource_id")),
  endpoint("nested", move("min_child_endpoints", "minimum_child_endpoints"), drop("target")),
];
