import { BlockList, isIP } from "node:net";

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

/** The proxy that Terraform would use for this address, by Go's reading of the proxy variables. */
export function proxyFor({ protocol, hostname, port }: URL, env: NodeJS.ProcessEnv): string | undefined {
  const isSecure = protocol === "https:";
  const proxy = isSecure ? env.HTTPS_PROXY || env.https_proxy : env.HTTP_PROXY || env.http_proxy;
  const host = hostname.replace(/^\[|\]$/g, "");
  if (!proxy || LOOPBACK.test(host)) return undefined;
  const exceptions = (env.NO_PROXY || env.no_proxy || "").toLowerCase().split(",");
  if (exceptions.some((entry) => covers(entry.trim(), host, port || (isSecure ? "443" : "80")))) {
    return undefined;
  }
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

function covers(entry: string, host: string, port: string): boolean {
  if (entry === "*" || entry === host) return true;
  const [network = "", bits] = entry.split("/");
  if (bits !== undefined) return isInNetwork(host, network, Number(bits));
  const name = entry.replace(new RegExp(`:${port}$`), "").replace(/^\*|[[\]]/g, "");
  return name !== "" && (host === name || host.endsWith(name.startsWith(".") ? name : `.${name}`));
}

function isInNetwork(host: string, network: string, bits: number): boolean {
  const version = isIP(network);
  if (version === 0 || version !== isIP(host)) return false;
  if (!Number.isInteger(bits) || bits < 0 || bits > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(network, bits, family);
  return list.check(host, family);
}
