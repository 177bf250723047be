import { isBlank } from "../../model/attributes/view.js";
import type { ArgumentAdvice, ProviderTables } from "../tables.js";
import type { Verb } from "../rule.js";
import { fill, isBehindFramework, only, typed } from "../verbs.js";

// `allowed_uses` is required, so where Terraform 0.11 stored none, it was an empty list.
const SIGNED = { allowed_uses: [], is_ca_certificate: false, set_subject_key_id: false };

const clearSubject: Verb = ({ type, attributes }) => {
  const subjects = attributes.blocks("subject");
  const hasBlanks = subjects.some((subject) =>
    [...subject.values()].some((value) => value !== null && isBlank(value)),
  );
  const cleared = subjects.map(
    (subject) => new Map(Array.from(subject, ([name, value]) => [name, isBlank(value) ? null : value])),
  );
  const algorithm = type === "tls_locally_signed_cert" ? "ca_key_algorithm" : "key_algorithm";
  return {
    values: hasBlanks ? { subject: cleared } : undefined,
    todo: [`# remove ${algorithm}: the provider now derives it from the key`],
  };
};

export const tls = (): ProviderTables => ({
  advice: ["dns_names", "ip_addresses"].map((path): ArgumentAdvice => ({
    kind: "empty-to-null",
    types: ["tls_self_signed_cert", "tls_cert_request"],
    path,
    since: "4.0.0",
    replaces: true,
  })),
  rules: [
    // One update in place remains, as the old state held only a hash of each key.
    {
      id: "tls-certificates",
      types: ["tls_self_signed_cert", "tls_locally_signed_cert", "tls_cert_request"],
      since: "4.0.0",
      schemaVersions: [0],
      steps: [
        only(({ type }) => type !== "tls_cert_request", fill(SIGNED)),
        only(({ type }) => type === "tls_self_signed_cert", fill({ set_authority_key_id: false })),
        clearSubject,
      ],
      summary: "made unset flags false and empty subject fields null, as today's provider stores them",
      harm: "Certificates and requests are reissued",
    },
    {
      id: "tls-private-key-old-schema",
      types: ["tls_private_key"],
      since: "4.0.0",
      when: isBehindFramework,
      steps: [typed],
      summary: "typed its attributes at their own schema version, which the provider upgrades",
      harm: "The provider refuses the flat attributes",
    },
  ],
});
