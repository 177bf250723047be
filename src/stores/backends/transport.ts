import { Agent as HttpAgent } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import { memoize } from "../../util/collections.js";

/** How a backend is reached. Certificates and the key are PEM. */
export interface Transport {
  /** For the proxy variables. */
  readonly env: NodeJS.ProcessEnv;
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly isInsecure?: boolean;
}

const sharedAgent = memoize((description: string): HttpAgent => {
  const { protocol, ...tls } = JSON.parse(description) as { protocol: string };
  return new (protocol === "https:" ? HttpsAgent : HttpAgent)({ keepAlive: true, ...tls });
});

/** Backends that are reached the same way share their connections. */
export function agentFor({ protocol }: URL, { ca, cert, key, isInsecure }: Transport): HttpAgent {
  return sharedAgent(JSON.stringify({ protocol, ca, cert, key, rejectUnauthorized: isInsecure !== true }));
}
