// A loopback proxy that spoils chosen requests on their way to a server.
import { once } from "node:events";
import { createServer, request, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

/** Serves on a free loopback port. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => {
      server.closeAllConnections();
      server.close();
    },
  };
}

export const FAULTS = ["drop-before", "drop-after", "throttle", "refuse"] as const;
export type Fault = (typeof FAULTS)[number];

/** Servers echo what they were sent, so their words must reach no message. */
export const SERVER_WORDS = "words-of-the-server-4711";

export interface Seen {
  /** From 1. */
  readonly number: number;
  readonly method: string;
  readonly url: string;
  readonly headers: NodeJS.Dict<string | string[]>;
  readonly body: Buffer;
}

export async function startProxy(upstream: string) {
  const proxy = {
    seen: [] as Seen[],
    /** Decides each request's fate. It may also act on the server first, as another client would. */
    faultAt: (() => undefined) as (seen: Seen) => Fault | undefined | Promise<Fault | undefined>,
  };
  const server = await serve(async (incoming, outgoing) => {
    const { method = "", url = "", headers } = incoming;
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const seen = { number: proxy.seen.length + 1, method, url, headers, body };
    proxy.seen.push(seen);
    const fault = await proxy.faultAt(seen);
    if (fault === "drop-before") outgoing.destroy();
    else if (fault === "throttle" || fault === "refuse") {
      outgoing.writeHead(fault === "throttle" ? 429 : 403).end(SERVER_WORDS);
    } else {
      const forwarded = { ...headers };
      delete forwarded.expect;
      request(upstream, { method, path: url, headers: forwarded, agent: false }, (answer) => {
        if (fault === "drop-after") answer.resume().on("end", () => outgoing.destroy());
        else answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
      })
        .on("error", () => outgoing.destroy())
        .end(body);
    }
  });
  return Object.assign(proxy, server);
}
