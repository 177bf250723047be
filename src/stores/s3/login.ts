import type { AssumeRoleCommandInput } from "@aws-sdk/client-sts";
import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal } from "../../system/errors.js";
import type { Settings } from "../backends/settings.js";
import type { Era } from "./era.js";
import type { Profile } from "./profile.js";

const SESSION_NAME = "tfstate-upgrade";

export interface Keys {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken: string | undefined;
}

export interface WebIdentity {
  readonly roleArn: string;
  readonly roleSessionName: string;
  readonly webIdentityToken: string;
  readonly policy?: string;
  readonly policyArns?: { arn: string }[];
}

/** One source is chosen before any is tried, so that a failure never falls through to another identity. */
export type Source =
  | { readonly kind: "keys"; readonly keys: Keys }
  | { readonly kind: "web identity"; readonly identity: WebIdentity }
  | { readonly kind: "profile"; readonly place: Profile["place"] }
  | { readonly kind: "token file" | "container" | "instance" | "none" };

export interface Login {
  readonly source: Source;
  /** Assumed with the credentials of the source. */
  readonly role: AssumeRoleCommandInput | undefined;
}

export function readLogin(settings: Settings, era: Era, profile: Profile): Login {
  return { source: chooseSource(settings, era, profile), role: readRole(settings) };
}

function chooseSource(settings: Settings, era: Era, profile: Profile): Source {
  const { env } = settings.context;
  const identity = readWebIdentity(settings);
  const configured = keysOf(settings.text("access_key"), settings.text("secret_key"), settings.text("token"));
  const skipsMetadata = settings.flag("skip_metadata_api_check") ?? env.AWS_EC2_METADATA_DISABLED === "true";
  const isLegacy = settings.flag("use_legacy_workflow") ?? era !== "1.6";
  if (identity) return { kind: "web identity", identity };
  if (configured) return { kind: "keys", keys: configured };

  // Before 1.6, keys in the environment won even over the `profile` setting.
  if (isLegacy || !profile.isChosen) {
    const keys = keysOf(
      env.AWS_ACCESS_KEY_ID || env.AWS_ACCESS_KEY,
      env.AWS_SECRET_ACCESS_KEY || env.AWS_SECRET_KEY,
      env.AWS_SESSION_TOKEN,
    );
    if (keys) return { kind: "keys", keys };
  }
  if (env.AWS_WEB_IDENTITY_TOKEN_FILE && !profile.isChosen) return { kind: "token file" };
  if (profile.startsProgram) {
    const remedy =
      "Put its keys in the environment with `aws configure export-credentials --format env`, and run `terraform init -reconfigure` without the profile if the backend names it";
    throw new Refusal(
      diagnose(
        "backend-failed",
        "",
        "get AWS credentials",
        "the profile has a credential_process, and this command starts no program for a backend",
        remedy,
      ),
    );
  }
  if (profile.hasCredentials) return { kind: "profile", place: profile.place };
  if (profile.isMissing && !isLegacy) {
    throw settings.refusal("profile", "or AWS_PROFILE names a profile that is not in the shared files");
  }
  if (env.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI || env.AWS_CONTAINER_CREDENTIALS_FULL_URI) {
    return { kind: "container" };
  }
  return { kind: skipsMetadata ? "none" : "instance" };
}

function keysOf(accessKeyId?: string, secretAccessKey?: string, token?: string): Keys | undefined {
  return accessKeyId && secretAccessKey
    ? { accessKeyId, secretAccessKey, sessionToken: token || undefined }
    : undefined;
}

function readWebIdentity(settings: Settings): WebIdentity | undefined {
  const block = settings.block("assume_role_with_web_identity");
  if (!settings.has("assume_role_with_web_identity")) return undefined;
  block.ignore("duration", "web_identity_token_file");
  const token =
    block.text("web_identity_token", "AWS_WEB_IDENTITY_TOKEN") ??
    block.file("web_identity_token_file", "AWS_WEB_IDENTITY_TOKEN_FILE")?.toString().trim();
  if (token === undefined) throw block.refusal("web_identity_token", "is missing");
  return {
    roleArn: block.required("role_arn", "AWS_ROLE_ARN"),
    roleSessionName: block.text("session_name", "AWS_ROLE_SESSION_NAME") ?? SESSION_NAME,
    webIdentityToken: token,
    policy: block.text("policy")?.trim(),
    policyArns: block.list("policy_arns")?.map((arn) => ({ arn })),
  };
}

/** The `assume_role` block, or else the separate options that it replaced. */
function readRole(settings: Settings): AssumeRoleCommandInput | undefined {
  const block = settings.block("assume_role");
  const [old, current] = [roleFrom(settings, "assume_role_"), roleFrom(block, "")];
  // The SDK renews credentials that run out, so their duration makes no difference.
  block.ignore("duration");
  settings.ignore("assume_role_duration_seconds");
  return current ?? old;
}

function roleFrom(settings: Settings, prefix: string): AssumeRoleCommandInput | undefined {
  const tags = settings.map(`${prefix}tags`);
  const role = {
    RoleArn: settings.text("role_arn"),
    RoleSessionName: settings.text("session_name") ?? SESSION_NAME,
    ExternalId: settings.text("external_id"),
    SourceIdentity: settings.text(`${prefix}source_identity`),
    Policy: settings.text(`${prefix}policy`)?.trim(),
    PolicyArns: settings.list(`${prefix}policy_arns`)?.map((arn) => ({ arn })),
    Tags: tags && Object.entries(tags).map(([Key, Value]) => ({ Key, Value })),
    TransitiveTagKeys: settings.list(`${prefix}transitive_tag_keys`),
  };
  return role.RoleArn === undefined ? undefined : role;
}
