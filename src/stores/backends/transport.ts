import { Agent as HttpAgent } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { memoize } from "../../util/collections.js";
import { proxyFor } from "./proxy.js";

/** How a backend is reached. Certificates and the key are PEM. */
export interface Transport {
  /** For the proxy variables. */
  readonly env: NodeJS.ProcessEnv;
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly servername?: string;
  readonly isInsecure?: boolean;
}

const sharedAgent = memoize((description: string): HttpAgent => {
  const { isSecure, proxy, ...tls } = JSON.parse(description) as { isSecure: boolean; proxy?: string };
  const options = { keepAlive: true };
  if (proxy === undefined) return isSecure ? new HttpsAgent({ ...options, ...tls }) : new HttpAgent(options);
  if (!isSecure) return new HttpProxyAgent(proxy, options);
  // This agent's own options are for the connection to the proxy, and ours are for the server behind it.
  return new (class extends HttpsProxyAgent<string> {
    override connect(
      ...[request, target]: Parameters<HttpsProxyAgent<string>["connect"]>
    ): ReturnType<HttpsProxyAgent<string>["connect"]> {
      return super.connect(request, { ...target, ...tls });
    }
  })(proxy, options);
});

/** Backends that are reached the same way share their connections. */
export function agentFor(url: URL, { env, ca, cert, key, servername, isInsecure }: Transport): HttpAgent {
  const tls = { ca, cert, key, servername, rejectUnauthorized: isInsecure !== true };
  return sharedAgent(
    JSON.stringify({ isSecure: url.protocol === "https:", proxy: proxyFor(url, env), ...tls }),
  );
}
