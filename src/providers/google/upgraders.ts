import type { Rule, Verb } from "../rule.js";
import { copy, dropBlank, isBehindFramework, stamp, typed } from "../verbs.js";
import { typesNamed } from "./shared.js";

/** The old provider split the text at each space. */
const splitArguments: Verb = ({ attributes }) => ({
  values: Object.fromEntries(
    attributes.paths("build.*.step.*.args").flatMap((path) => {
      const text = attributes.get(path);
      return typeof text === "string" ? [[path, text === "" ? [] : text.split(" ")]] : [];
    }),
  ),
});

/** For objects that the provider can't read as they are stored. */
export const upgraders = (): Rule[] => [
  {
    id: "google-address-schema",
    types: ["google_compute_address"],
    // That release went back to version 0, with the same attributes.
    since: "1.15.0",
    schemaVersions: [1],
    when: ({ attributes }) => attributes.isFlat,
    steps: [stamp(0)],
    summary: "set its schema version back to 0, as the provider did",
    harm: "Terraform refuses the object as one from a newer provider",
  },
  {
    id: "google-bigtable-table-iam",
    types: typesNamed("bigtable_table_iam_member bigtable_table_iam_binding bigtable_table_iam_policy"),
    since: "7.0.0",
    schemaVersions: [0],
    steps: [typed],
    summary: "typed its attributes, which the provider's upgrader would read with part of its schema",
    harm: "The role and its members are lost",
  },
  {
    id: "google-cloudbuild-arguments",
    types: ["google_cloudbuild_trigger"],
    since: "2.0.0",
    steps: [splitArguments],
    summary: "made the args of each step a list",
    harm: "The arguments are lost",
  },
  {
    id: "google-cloudbuild-disabled",
    types: ["google_cloudbuild_trigger"],
    since: "2.4.0",
    steps: [dropBlank("disabled")],
    summary: "dropped the empty string in disabled, which is now a boolean",
    harm: "The provider can't read the object",
  },
  {
    id: "google-filestore-schema",
    types: ["google_filestore_instance"],
    // The provider reads version 0 without the `protocol` of this release. Its upgrader only copies the zone.
    since: "6.10.0",
    schemaVersions: [0],
    steps: [copy("zone", "location"), stamp(1)],
    summary: "copied its zone to location, at schema version 1",
    harm: "The instance is replaced",
  },
  {
    id: "google-storage-notification",
    types: ["google_storage_notification"],
    since: "7.0.0",
    schemaVersions: [0],
    steps: [dropBlank("custom_attributes", "event_types")],
    summary: "marked its empty collections as not set",
    harm: "The notification is replaced",
  },
  {
    id: "google-storage-notification-old-schema",
    types: ["google_storage_notification"],
    since: "7.0.0",
    when: isBehindFramework,
    steps: [typed],
    summary: "typed its attributes at their own schema version, which the provider upgrades",
    harm: "The provider refuses the flat attributes",
  },
];
