import type { Rule, Verb } from "../rule.js";
import { fill, rewrite, stamp } from "../verbs.js";

/** The id of the first releases was `PROJECT/LOCATION/RING`, or that and `/KEY`. Any other text stays as it is. */
function toPath(id: string): string {
  const [, project, location, ring, key] = /^([^/]+)\/([^/]+)\/([^/]+)(?:\/([^/]+))?$/.exec(id) ?? [];
  if (ring === undefined) return id;
  const path = `projects/${project ?? ""}/locations/${location ?? ""}/keyRings/${ring}`;
  return key === undefined ? path : `${path}/cryptoKeys/${key}`;
}

/** The work of the provider's upgrader. The configuration may have left the project out, which the key's id has. */
const ringAsPath: Verb = ({ attributes }) => {
  const [ring = ""] = /^projects\/.+(?=\/cryptoKeys\/)/.exec(toPath(attributes.text("id"))) ?? [];
  return ring === "" ? { givesUp: true } : { values: { key_ring: ring } };
};

export const kms = (): Rule[] => [
  {
    id: "google-kms-crypto-key-schema",
    types: ["google_kms_crypto_key"],
    since: "2.9.1",
    schemaVersions: [0],
    // The provider reads version 0 without `purpose`, so that takes the stamp.
    steps: [ringAsPath, fill({ purpose: "ENCRYPT_DECRYPT" }), stamp(1)],
    summary: "stored its purpose and the path of its key ring, at schema version 1",
    harm: "The key is replaced",
  },
  {
    id: "google-kms-ids",
    types: ["google_kms_key_ring", "google_kms_crypto_key"],
    // From then on the id is the only path that they give, and no refresh changes it.
    since: "4.0.0",
    steps: [rewrite("id", toPath)],
    summary: "made its id a path, as self_link was",
    harm: "A key that refers to the id of its ring is replaced, even after a refresh",
  },
  ...["key_ring", "crypto_key"].map((name): Rule => ({
    id: `google-kms-${name.replace("_", "-")}-reference`,
    types: ["member", "binding", ...(name === "key_ring" ? ["policy"] : [])].map(
      (kind) => `google_kms_${name}_iam_${kind}`,
    ),
    since: "4.0.0",
    // A text that is no id in this state was written out in the configuration, and stays.
    steps: [
      rewrite(`${name}_id`, (id, { stateHolds }) => (stateHolds(`google_kms_${name}`, id) ? toPath(id) : id)),
    ],
    summary: `made ${name}_id the path that the id has become`,
    harm: "The grant is replaced",
  })),
];
