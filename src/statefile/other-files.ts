import { finding, type Finding } from "../diagnostics/finding.js";
import { isJsonList, isJsonObject, JsonNumber, type JsonValue } from "../json/value.js";

type Field = (name: string) => JsonValue | undefined;

const DECRYPTION = {
  age: "`age --decrypt --identity KEY FILE | tfstate-upgrade`",
  SOPS: "`sops --decrypt FILE | tfstate-upgrade`, with `--input-type json --output-type json` if it was encrypted as JSON, or `--input-type yaml --output-type json` as YAML",
  PGP: "`gpg --decrypt FILE | tfstate-upgrade`",
  "git-crypt": "run `git-crypt unlock` in its repository",
};

function encryptedWith(tool: keyof typeof DECRYPTION): Finding {
  return finding("encrypted-file", "", tool, DECRYPTION[tool]);
}

/** An encrypted message starts with a session key packet: of type 1 for a public key, or 3 for a passphrase. */
function isPgpMessage(input: Buffer): boolean {
  const [header = 0, length = 0] = input;
  if (header < 0x80) return false;
  const isNewFormat = header >= 0xc0;
  const type = isNewFormat ? header & 0x3f : (header >> 2) & 0x0f;
  const lengthBytes = isNewFormat ? (length < 192 ? 1 : length === 255 ? 5 : 2) : 1 << (header & 3);
  const version = input[1 + lengthBytes] ?? 0;
  return (type === 1 || type === 3) && version >= 3 && version <= 6;
}

/** Names the binary files that people mistake for a state. */
export function recognizeBinary(input: Buffer): Finding | undefined {
  const start = input.toString("latin1", 0, 32);
  if (start.startsWith("age-encryption.org/")) return encryptedWith("age");
  if (start.startsWith("\0GITCRYPT\0")) return encryptedWith("git-crypt");
  if (isPgpMessage(input)) return encryptedWith("PGP");
  if (start.startsWith("\x1f\x8b")) return finding("gzip-input", "");
  if (start.startsWith("PK\x03\x04")) {
    return finding("plan-file", "", "a zip archive, such as a saved plan file");
  }
  if (start.startsWith("tfplan")) return finding("plan-file", "", "a saved plan file");
  if (start.startsWith("tfstate") && !start.startsWith("tfstate-")) return finding("binary-state", "");
  if (start.startsWith("\xff\xfe\0\0") || start.startsWith("\0\0\xfe\xff")) {
    return finding("invalid-encoding", "", "it is UTF-32");
  }
  if (start.startsWith("{\0") || start.startsWith("\0{")) {
    return finding("invalid-encoding", "", "it looks like UTF-16 without a byte-order mark");
  }
  return undefined;
}

/** Names the text that stands in a state's place, and is no JSON. */
export function recognizeText(text: Buffer): Finding | undefined {
  const start = text.toString("latin1", 0, 128).trimStart();
  if (start.startsWith("-----BEGIN AGE ENCRYPTED FILE-----")) return encryptedWith("age");
  if (start.startsWith("-----BEGIN PGP MESSAGE-----")) return encryptedWith("PGP");
  if (start.startsWith("version https://git-lfs.github.com/spec/")) return finding("lfs-pointer", "");
  // SOPS can write a state as YAML, with its own section last.
  const isYaml = /^\w+:\s/.test(start);
  return isYaml && text.includes("\nsops:") ? encryptedWith("SOPS") : undefined;
}

/** Names the encrypted JSON that may leave a state's `version` readable. */
export function recognizeEnvelope(field: Field): Finding | undefined {
  if (field("encrypted_data") !== undefined) return finding("encrypted-state", "");
  const sops = field("sops");
  return isJsonObject(sops) && sops.has("mac") ? encryptedWith("SOPS") : undefined;
}

/** Says what a JSON document is, given that its `version` names no format that we read. */
export function recognizeJson(field: Field): Finding {
  const has = (name: string): boolean => field(name) !== undefined;
  const version = field("version");
  const envelope = recognizeEnvelope(field);
  if (envelope) return envelope;
  if (has("current-hash") && isJsonList(field("chunks"))) return finding("consul-chunks", "");
  if (version instanceof JsonNumber && /^\d{1,9}$/.test(version.text)) {
    return finding("unsupported-format", "$.version", version.text);
  }
  if (has("format_version")) {
    if (has("planned_values") || has("resource_changes")) {
      return finding("plan-file", "", "a plan, as `terraform show -json` prints it");
    }
    if (!isJsonObject(field("provider_schemas"))) return finding("show-json", "");
  }
  const cause = version === undefined ? 'it has no "version"' : 'its "version" is not a whole number';
  return finding("not-a-state", "", cause);
}
