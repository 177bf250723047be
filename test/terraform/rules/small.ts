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
