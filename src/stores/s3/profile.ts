import { loadSharedConfigFiles } from "@smithy/core/config";
import type { Settings } from "../backends/settings.js";

type Section = Readonly<Record<string, string | undefined>>;

/** The profile that applies, from AWS's shared files. */
export interface Profile {
  /** What the SDK needs to find it again. */
  readonly place: { readonly profile: string; readonly filepath: string; readonly configFilepath: string };
  /** Whether the backend's own settings chose it. */
  readonly isChosen: boolean;
  readonly isMissing: boolean;
  readonly hasCredentials: boolean;
  /** Whether the SDK would start a program for it, or for a profile that its role comes from. */
  readonly startsProgram: boolean;
  readonly endpointOf: (service: string) => string | undefined;
}

const CREDENTIAL_KEY = /^(aws_access_key_id|role_arn|credential_process|sso_\w+|login_session)$/;

export async function readProfile(settings: Settings): Promise<Profile> {
  const { env } = settings.context;
  const chosen = settings.text("profile");
  const named = chosen ?? (env.AWS_PROFILE || env.AWS_DEFAULT_PROFILE || undefined);
  const oldName = settings.text("shared_credentials_file", "AWS_SHARED_CREDENTIALS_FILE");
  const configFile = env.AWS_SHARED_CONFIG_FILE || env.AWS_CONFIG_FILE || "~/.aws/config";
  const place = {
    profile: named ?? "default",
    filepath: onlyFile(settings, "shared_credentials_files", oldName ?? "~/.aws/credentials"),
    configFilepath: onlyFile(settings, "shared_config_files", configFile),
  };

  const files = await loadSharedConfigFiles(place);
  const sectionOf = (name: string): Section => ({
    ...files.configFile[name],
    ...files.credentialsFile[name],
  });
  const section = sectionOf(place.profile);
  const chain = new Set([place.profile]);
  for (const name of chain) chain.add(sectionOf(name).source_profile ?? name);
  const services: Section = files.configFile[`services.${section.services ?? ""}`] ?? {};
  return {
    place,
    isChosen: chosen !== undefined,
    isMissing: named !== undefined && !(files.configFile[named] ?? files.credentialsFile[named]),
    hasCredentials: Object.keys(section).some((key) => CREDENTIAL_KEY.test(key)),
    startsProgram: [...chain]
      .map(sectionOf)
      .some(
        (one) =>
          one.credential_process !== undefined && !(one.aws_access_key_id && one.aws_secret_access_key),
      ),
    endpointOf: (service) =>
      (env.AWS_IGNORE_CONFIGURED_ENDPOINT_URLS ?? section.ignore_configured_endpoint_urls) === "true"
        ? undefined
        : env.AWS_ENDPOINT_URL || (services[`${service}.endpoint_url`] ?? section.endpoint_url),
  };
}

function onlyFile(settings: Settings, name: string, fallback: string): string {
  const [path = fallback, ...others] = settings.list(name) ?? [];
  if (others.length > 0) throw settings.refusal(name, "is not implemented for more than one file");
  return settings.resolvePath(path);
}
