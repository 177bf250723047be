import { generateKeyPairSync } from "node:crypto";
import type { Proof } from "./proof.js";

const REFUSES_FLAT = { harm: "error", detail: "flatmap states cannot be unmarshaled" } as const;
const STRING = {
  result: "aB3$eF6h",
  length: "8",
  lower: "true",
  number: "true",
  special: "true",
  upper: "true",
};
const MINIMUMS = { min_lower: "0", min_numeric: "0", min_special: "0", min_upper: "0" };

export const random: Proof[] = [
  {
    rule: "random-id-encodings",
    old: { id: "-_8", b64: "-_8", byte_length: "2", dec: "64511", hex: "fbff" },
    configuration: { byte_length: 2 },
    harm: "misread",
    reads: { b64_url: "-_8", b64_std: "+/8=" },
  },
  {
    rule: "random-string-minimums",
    old: { id: "none", ...STRING },
    configuration: { length: 8 },
    harm: "error",
    reads: { result: STRING.result, min_lower: 0 },
  },
  {
    rule: "random-old-schema",
    type: "random_string",
    schemaVersion: 1,
    old: { id: STRING.result, ...STRING, ...MINIMUMS },
    configuration: { length: 8 },
    ...REFUSES_FLAT,
    reads: { result: STRING.result },
  },
  {
    rule: "random-old-schema",
    type: "random_password",
    old: { id: "none", ...STRING, ...MINIMUMS },
    configuration: { length: 8 },
    ...REFUSES_FLAT,
    reads: { result: STRING.result },
  },
];

export const tls: Proof[] = [
  {
    rule: "tls-private-key-old-schema",
    old: {
      id: "0123456789abcdef0123456789abcdef01234567",
      algorithm: "ECDSA",
      ecdsa_curve: "P224",
      rsa_bits: "2048",
      private_key_pem: generateKeyPairSync("ec", { namedCurve: "P-224" })
        .privateKey.export({ type: "sec1", format: "pem" })
        .toString(),
    },
    configuration: { algorithm: "ECDSA" },
    ...REFUSES_FLAT,
  },
];

const PROTECTION = { id: "demo:main", repository: "demo", branch: "main", enforce_admins: "true" };

export const github: Proof[] = [
  { rule: "github-branch-protection", old: PROTECTION, harm: "needs-cloud", onlyWarns: true },
  { rule: "github-branch-protection-v3", old: PROTECTION, harm: "needs-cloud", reads: { branch: "main" } },
];
