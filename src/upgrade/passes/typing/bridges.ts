import type { AttributeView, Changes } from "../../../model/attributes/view.js";
import { isJsonList, JsonNumber, type JsonValue } from "../../../json/value.js";

/** How an object with an older schema version reaches the user's provider. */
export interface Bridge {
  /** The version to write: the provider's own, or one that it can upgrade. */
  readonly schemaVersion: number;
  /** The catalogued version to expand flat attributes against, if not that one. */
  readonly readAs?: number;
  readonly convert?: (attributes: AttributeView) => Changes;
}

type Bridges = (stored: number, current: number) => Bridge | undefined;

const providerUpgrades: Bridges = (stored) => ({ schemaVersion: stored });
const ZERO = new JsonNumber("0");

/** By catalogued type. A schema doesn't show which upgraders a provider has, so each of these is tested with a plan. */
const BRIDGES: Readonly<Record<string, Bridges>> = {
  google_storage_notification: providerUpgrades,
  random_password: providerUpgrades,
  tls_private_key: providerUpgrades,

  // The upgrader for version 0 was left behind with the old SDK. All it did was add these.
  random_string: (stored) =>
    stored > 0
      ? { schemaVersion: stored }
      : {
          schemaVersion: 1,
          convert: (attributes) =>
            attributes.missing({ min_lower: ZERO, min_numeric: ZERO, min_special: ZERO, min_upper: ZERO }),
        },

  // The provider's own upgraders fail with "Value Conversion Error".
  aws_batch_job_queue: (stored, current) =>
    current > 2
      ? undefined
      : { schemaVersion: current, readAs: stored, convert: current === 2 ? orderEnvironments : undefined },
};

function orderEnvironments(attributes: AttributeView): Changes {
  const environments = attributes.get("compute_environments");
  if (!isJsonList(environments) || environments.length === 0) return {};
  // The old provider sent each one's position in the list as its order.
  const order = environments.map(
    (arn, position) =>
      new Map<string, JsonValue>([
        ["compute_environment", arn],
        ["order", new JsonNumber(String(position))],
      ]),
  );
  return { compute_environment_order: order, compute_environments: null };
}

export function findBridge(type: string, stored: number, current: number): Bridge | undefined {
  return stored < current ? BRIDGES[type]?.(stored, current) : undefined;
}
