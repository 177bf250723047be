import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { refusing } from "../../system/errors.js";
import type { Settings } from "../backends/settings.js";
import type { Transport } from "../backends/transport.js";

export interface Connection {
  /** It ends in a slash, after the path of any reverse proxy. */
  readonly address: URL;
  /** The datacenter, namespace and partition, as a query. */
  readonly scope: Readonly<Record<string, string>>;
  readonly headers: Readonly<Record<string, string>>;
  readonly transport: Transport;
}

/** Takes the settings first, and then the variables that Consul's own client reads. */
export function readConnection(settings: Settings): Connection {
  const token =
    settings.text("access_token") ??
    nonEmpty(settings.file("CONSUL_HTTP_TOKEN_FILE", "CONSUL_HTTP_TOKEN_FILE")?.toString().trim()) ??
    settings.text("access_token", "CONSUL_HTTP_TOKEN");
  const login = settings.text("http_auth", "CONSUL_HTTP_AUTH");
  const basic = login && `Basic ${Buffer.from(login.includes(":") ? login : `${login}:`).toString("base64")}`;
  const { CONSUL_NAMESPACE: ns, CONSUL_PARTITION: partition } = settings.context.env;
  return {
    address: readAddress(settings),
    scope: onlySet({ dc: settings.text("datacenter"), ns, partition }),
    headers: onlySet({ "x-consul-token": token, authorization: basic }),
    transport: readTransport(settings),
  };
}

function readAddress(settings: Settings): URL {
  const given = settings.text("address", "CONSUL_HTTP_ADDR") ?? "127.0.0.1:8500";
  const [, ownScheme, rest = ""] = /^(?:(\w+):\/\/)?(.*)$/s.exec(given) ?? [];
  if (ownScheme === "unix") {
    throw settings.refusal("address", "names a Unix socket, which is not implemented");
  }

  const wantsTls = settings.flag("CONSUL_HTTP_SSL", "CONSUL_HTTP_SSL") ?? false;
  const scheme = settings.text("scheme") ?? (wantsTls ? "https" : "http");
  if (scheme !== "http" && scheme !== "https") throw settings.refusal("scheme", "must be http or https");
  // An `http://` in the address never turns off TLS that was asked for.
  const text = `${ownScheme === "https" ? ownScheme : scheme}://${rest.replace(/\/?$/, "/")}`;
  if (!/^https?$/.test(ownScheme ?? scheme) || /[@?#]/.test(rest) || !URL.canParse(text)) {
    throw settings.refusal("address", "must be a host and a port, or an HTTP or HTTPS address");
  }
  return new URL(text);
}

function readTransport(settings: Settings): Transport {
  const { env } = settings.context;
  const cert = settings.file("cert_file", "CONSUL_CLIENT_CERT")?.toString();
  const key = settings.file("key_file", "CONSUL_CLIENT_KEY")?.toString();
  if ((cert === undefined) !== (key === undefined)) {
    throw settings.refusal(cert === undefined ? "cert_file" : "key_file", "is missing");
  }
  return {
    env,
    cert,
    key,
    ca: settings.file("ca_file", "CONSUL_CACERT")?.toString() ?? readAuthorities(settings),
    isInsecure: settings.flag("CONSUL_HTTP_SSL_VERIFY", "CONSUL_HTTP_SSL_VERIFY") === false,
    servername: nonEmpty(env.CONSUL_TLS_SERVER_NAME)?.replace(/:\d+$/, ""),
  };
}

function readAuthorities(settings: Settings): string | undefined {
  const given = nonEmpty(settings.context.env.CONSUL_CAPATH);
  if (given === undefined) return undefined;
  const folder = settings.resolvePath(given);
  return refusing(
    (cause) => settings.refusal("CONSUL_CAPATH", `names a folder that can't be read: ${cause}`).diagnostic,
    () =>
      readdirSync(folder, { recursive: true, encoding: "utf8" })
        .map((name) => join(folder, name))
        .filter((path) => statSync(path).isFile())
        .map((path) => readFileSync(path, "utf8"))
        .join("\n"),
  );
}

function nonEmpty(text: string | undefined): string | undefined {
  return text === "" ? undefined : text;
}

function onlySet(values: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).filter((entry): entry is [string, string] => !!entry[1]));
}
