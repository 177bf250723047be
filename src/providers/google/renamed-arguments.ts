import type { Rule, Verb } from "../rule.js";
import { beyondRepair, copy, toValue } from "../verbs.js";

/** Copies `NAME_raw` and `NAME_sha256` into the block `NAME`. */
const keyBlock =
  (name: string): Verb =>
  ({ attributes }) => {
    const key = attributes.text(`${name}_raw`);
    if (key === "" || attributes.text(`${name}.0.raw_key`) !== "") return undefined;
    return { values: { [name]: toValue([{ raw_key: key, sha256: attributes.text(`${name}_sha256`) }]) } };
  };

const eventTrigger: Verb = ({ attributes }) => {
  // The event type for a topic changed in 1.8.0, and the state doesn't say which release created the function.
  if (attributes.text("trigger_topic") !== "") {
    return beyondRepair(
      "the state doesn't say which event type trigger_topic stood for, and any other replaces the function",
      "Run `terraform apply -refresh-only` first, and give event_trigger the event_type that it stores",
    );
  }
  const resource = attributes.text("trigger_bucket");
  const trigger = { event_type: "providers/cloud.storage/eventTypes/object.change", resource };
  return resource === "" ? undefined : { values: { event_trigger: toValue([trigger]) } };
};

export const renamedArguments = (): Rule[] => [
  {
    id: "google-network-ip",
    types: ["google_compute_instance_template", "google_compute_instance"],
    since: "1.3.0",
    steps: [copy("network_interface.*.address", "network_interface.*.network_ip")],
    summary: "copied the address of each network interface to network_ip",
    harm: "The object is replaced, or given another address",
  },
  {
    id: "google-encryption-keys",
    types: ["google_compute_disk", "google_compute_snapshot"],
    since: "1.20.0",
    steps: ["disk_encryption_key", "snapshot_encryption_key", "source_disk_encryption_key"].map(keyBlock),
    summary: "copied each raw encryption key into its block",
    harm: "The disk or snapshot is replaced, even after a refresh",
  },
  {
    id: "google-function-trigger",
    types: ["google_cloudfunctions_function"],
    since: "2.0.0",
    when: ({ attributes }) => attributes.blocks("event_trigger").length === 0,
    steps: [eventTrigger],
    summary: "copied trigger_bucket into an event_trigger",
    harm: "The function is replaced",
  },
];
