import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { PACE } from "./attempt.js";
import { download } from "./bytes.js";
import { RequestFailure, timedOut } from "./failure.js";
import { agentFor, type Transport } from "./transport.js";

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Request {
  readonly url: URL;
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Buffer | string;
  readonly signal: AbortSignal;
}

export interface Answer {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

/** The failure to throw for an answer that the protocol doesn't allow. */
export function unexpected({ status }: Answer): RequestFailure {
  return new RequestFailure(`the server answered ${String(status)}`, status);
}

/**
 * One try of an HTTP request, to run inside `attempt`. It is not `fetch`, which takes no certificates or proxy.
 * A redirect to another host gets no header, no client certificate and no body.
 */
export async function send(request: Request, transport: Transport): Promise<Answer> {
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await exchange(request, transport);
    const { statusCode: status = 0, headers } = response;
    const body = await download(response, Number(headers["content-length"] ?? 0));
    if (!REDIRECTS.includes(status) || headers.location === undefined) return { status, headers, body };

    const url = new URL(headers.location, request.url);
    const staysHome = isSameServer(request.url, url);
    // After the other statuses a client is to ask again with GET, which would pass for a write that succeeded.
    if ((request.method ?? "GET") !== "GET" && (!staysHome || status < 307)) {
      throw new RequestFailure(`the server redirected the request (${String(status)})`, status);
    }
    request = staysHome ? { ...request, url } : { url, signal: request.signal };
    if (!staysHome) transport = { ...transport, cert: undefined, key: undefined, servername: undefined };
  }
  throw new RequestFailure("the server redirected the request too often");
}

function isSameServer(from: URL, to: URL): boolean {
  return from.origin === to.origin || (to.protocol === "https:" && from.host === to.host);
}

function exchange(
  { url, method, headers, body, signal }: Request,
  transport: Transport,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const length = body === undefined ? {} : { "content-length": Buffer.byteLength(body) };
    const options = { method, headers: { ...headers, ...length }, signal, agent: agentFor(url, transport) };
    let response: IncomingMessage | undefined;
    const outgoing = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, options, (incoming) => {
      resolve((response = incoming));
    });
    outgoing.setTimeout(PACE.request, () => (response ?? outgoing).destroy(timedOut()));
    outgoing.on("error", reject).end(body);
  });
}
