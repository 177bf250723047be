import { shortDigest } from "../../util/digest.js";
import type { BackendStore } from "../backend.js";
import { attempt, PACE } from "../backends/attempt.js";
import { isSameState, md5 } from "../backends/bytes.js";
import { stateChanged } from "../backends/failure.js";
import { send, unexpected, type Answer } from "../backends/request.js";
import type { Transport } from "../backends/transport.js";
import { lockOverHttp, type Endpoint, type Locking } from "./lock.js";

export interface HttpConfig {
  /** The state is read from the same address. */
  readonly update: Endpoint;
  readonly locking: Locking | undefined;
  readonly headers: Readonly<Record<string, string>>;
  readonly transport: Transport;
}

export function httpStore({ update, locking, headers, transport }: HttpConfig): BackendStore {
  let lastRead: Buffer | undefined;
  let lockId: string | undefined;

  function post(endpoint: Endpoint, body: Buffer, signal: AbortSignal, extra = {}): Promise<Answer> {
    const described = { "content-type": "application/json", "content-md5": md5(body, "base64") };
    return send({ ...endpoint, headers: { ...headers, ...described, ...extra }, body, signal }, transport);
  }

  async function get(signal: AbortSignal): Promise<{ bytes?: Buffer; etag?: string }> {
    const answer = await send({ url: update.url, headers, signal }, transport);
    if (![200, 204, 404].includes(answer.status)) throw unexpected(answer);
    return answer.status === 200 && answer.body.length > 0
      ? { bytes: answer.body, etag: answer.headers.etag }
      : {};
  }

  /** The protocol has no conditional write, so each try looks first. That also shows whether the last one arrived. */
  async function put(bytes: Buffer, signal: AbortSignal): Promise<void> {
    const stored = await get(signal);
    if (isSameState(stored.bytes, bytes)) return;
    if (!isSameState(stored.bytes, lastRead)) throw stateChanged();

    const url = new URL(update.url);
    if (lockId !== undefined) url.searchParams.set("ID", lockId);
    const condition = !locking && stored.etag?.startsWith('"') ? { "if-match": stored.etag } : {};
    const answer = await post({ ...update, url }, bytes, signal, condition);
    if (answer.status === 412) throw stateChanged();
    if (![200, 201, 204].includes(answer.status)) throw unexpected(answer);
  }

  const name = nameOf(update.url);
  return {
    name,
    identity: name,
    login: shortDigest(JSON.stringify([headers, transport.cert])),
    lock: async (record) => {
      if (!locking) return undefined;
      const lock = await lockOverHttp(record, locking, post);
      lockId = lock.id;
      return lock;
    },
    read: async () => (lastRead = (await attempt("read the state", get, PACE.transfer)).bytes),
    write: async (bytes) => {
      await attempt("write the state", (signal) => put(bytes, signal), PACE.transfer);
      lastRead = bytes;
    },
  };
}

/** A query may hold a token, or be all that tells two states apart, so a digest stands for it. */
function nameOf({ origin, pathname, search }: URL): string {
  const query = search && `?query-${shortDigest(search)}`;
  return origin + pathname + query;
}
