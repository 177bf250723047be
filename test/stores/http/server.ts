// A server for Terraform's http backend. Each path is one state, and its lock is at the same address.
import { createHash } from "node:crypto";
import type { RequestListener } from "node:http";
import { buffer } from "node:stream/consumers";
import { serve } from "../backends/proxy.js";

export function stateServer() {
  const states = new Map<string, Buffer>();
  const locks = new Map<string, Buffer>();
  const digest = (bytes: Buffer) => createHash("md5").update(bytes).digest("base64");

  const listener: RequestListener = async (request, response) => {
    const { pathname: path, searchParams } = new URL(request.url, "http://127.0.0.1");
    const body = await buffer(request);
    const [state, lock] = [states.get(path), locks.get(path)];
    const etag = state && `"${digest(state)}"`;
    const answer = (status: number, content?: Buffer) =>
      void response.writeHead(status, etag && { etag }).end(content);

    if (request.method === "GET") return answer(state ? 200 : 404, state);
    if (request.headers["content-md5"] !== digest(body)) return answer(400);
    if (request.method === "LOCK") {
      if (lock) return answer(423, lock);
      locks.set(path, body);
    } else if (request.method === "UNLOCK") {
      // It unlocks for anyone, so it is up to the client to leave the locks of others alone.
      locks.delete(path);
    } else {
      if (lock && JSON.parse(String(lock)).ID !== searchParams.get("ID")) return answer(409);
      if ((request.headers["if-match"] ?? etag) !== etag) return answer(412);
      states.set(path, body);
    }
    return answer(200);
  };
  return { states, locks, listener };
}

export async function startStateServer() {
  const server = stateServer();
  return { ...server, ...(await serve(server.listener)) };
}

export function lockedAt(address: string) {
  return { address, lock_address: address, unlock_address: address };
}
