import { isBlank, type Changes } from "../../model/attributes/view.js";
import type { Rule } from "../rule.js";

// `allowed_uses` is required, so where Terraform 0.11 stored none, it was an empty list.
const SIGNED: Changes = { allowed_uses: [], is_ca_certificate: false, set_subject_key_id: false };

const DEFAULTS: Readonly<Record<string, Changes>> = {
  tls_self_signed_cert: { ...SIGNED, set_authority_key_id: false },
  tls_locally_signed_cert: SIGNED,
  tls_cert_request: {},
};

/** The provider reissues a certificate when an unset flag becomes false, or an empty subject field becomes null. */
export const tlsCertificates: Rule = {
  id: "tls-certificates",
  providers: ["tls"],
  since: "4.0.0",
  types: Object.keys(DEFAULTS),
  schemaVersions: [0],
  repair({ type, attributes }) {
    const subjects = attributes.blocks("subject");
    const hasBlanks = subjects.some((subject) =>
      [...subject.values()].some((value) => value !== null && isBlank(value)),
    );
    const cleared = subjects.map(
      (subject) => new Map(Array.from(subject, ([name, value]) => [name, isBlank(value) ? null : value])),
    );
    const algorithm = type === "tls_locally_signed_cert" ? "ca_key_algorithm" : "key_algorithm";
    return {
      summary: "stored what was unset as today's provider does, so that it is not reissued",
      changes: { ...attributes.missing(DEFAULTS[type] ?? {}), ...(hasBlanks && { subject: cleared }) },
      configuration: [`# remove ${algorithm}: the provider now derives it from the key`],
    };
  },
};
