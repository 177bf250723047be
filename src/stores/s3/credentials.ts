import type { STSClientConfig } from "@aws-sdk/client-sts";
import {
  fromContainerMetadata,
  fromHttp,
  fromIni,
  fromInstanceMetadata,
  fromTemporaryCredentials,
  fromTokenFile,
  fromWebToken,
} from "@aws-sdk/credential-providers";
import { RequestFailure } from "../backends/failure.js";
import type { Login, Source } from "./login.js";

type Provider = ReturnType<typeof fromIni>;

/** `sts` is the configuration for any STS client that it needs. */
export function credentialsFor({ source, role }: Login, sts: STSClientConfig): Provider {
  const masterCredentials = providerOf(source, sts);
  return role
    ? fromTemporaryCredentials({ masterCredentials, params: role, clientConfig: sts })
    : masterCredentials;
}

function providerOf(source: Source, sts: STSClientConfig): Provider {
  switch (source.kind) {
    case "keys":
      return () => Promise.resolve({ ...source.keys });
    case "web identity":
      return fromWebToken({ ...source.identity, clientConfig: sts });
    case "token file":
      return fromTokenFile({ clientConfig: sts });
    case "profile":
      // A profile may call single sign-on, which has a region of its own, so only its role gets the endpoint of STS.
      return fromIni({
        ...source.place,
        clientConfig: { requestHandler: sts.requestHandler },
        roleAssumer: (masterCredentials, params) =>
          fromTemporaryCredentials({ masterCredentials, params, clientConfig: sts })(),
        roleAssumerWithWebIdentity: ({ RoleArn, RoleSessionName, WebIdentityToken }) =>
          fromWebToken({
            roleArn: RoleArn,
            roleSessionName: RoleSessionName,
            webIdentityToken: WebIdentityToken,
            clientConfig: sts,
          })(),
      });
    case "container":
      return process.env.AWS_CONTAINER_CREDENTIALS_FULL_URI ? fromHttp({}) : fromContainerMetadata();
    case "instance":
      return fromInstanceMetadata();
    case "none":
      return () => Promise.reject(new RequestFailure("none were found"));
  }
}
