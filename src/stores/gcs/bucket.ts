import { createHash, randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { attempt } from "../backends/attempt.js";
import { md5 } from "../backends/bytes.js";
import { RequestFailure } from "../backends/failure.js";
import { expectJson } from "../backends/json.js";
import { send, unexpected, type Answer, type Request } from "../backends/request.js";
import type { Transport } from "../backends/transport.js";
import type { Versioned } from "../backends/versioned.js";
import type { Authorize } from "./credentials.js";

export interface Encryption {
  readonly customerKey?: Buffer;
  readonly kmsKeyName?: string;
}

/** The generation that an object has while it doesn't exist. */
export const ABSENT = "0";

const GENERATION = z.string().check(z.regex(/^\d+$/));
const PAGE = z.object({
  items: z.optional(z.array(z.object({ name: z.string() }))),
  nextPageToken: z.optional(z.string()),
});

/**
 * A bucket, through the JSON API. Google's storage client is not used, as it can be neither stopped nor kept from
 * taking the encryption key along a redirect. Each method but `list` is one try of one request.
 */
export class Bucket {
  private readonly objects: URL;

  constructor(
    readonly name: string,
    readonly endpoint: URL,
    private readonly authorize: Authorize,
    private readonly transport: Transport,
  ) {
    this.objects = new URL(`b/${encodeURIComponent(name)}/o`, endpoint);
  }

  async list(prefix: string): Promise<string[]> {
    const names: string[] = [];
    let pageToken = "";
    do {
      const url = withQuery(this.objects, { prefix, delimiter: "/", pageToken });
      const page = await attempt("list the workspaces", async (signal) =>
        expectJson(PAGE, await this.ask({ url, signal })),
      );
      names.push(...(page.items ?? []).map(({ name }) => name));
      pageToken = page.nextPageToken ?? "";
    } while (pageToken !== "");
    return names;
  }

  async get(
    object: string,
    encryption: Encryption,
    signal: AbortSignal,
  ): Promise<Versioned<string> | undefined> {
    const url = this.urlOf(object, { alt: "media" });
    const answer = await this.ask({ url, headers: keyHeaders(encryption), signal });
    if (answer.status === 404) return undefined;
    if (answer.status === 400 && /CustomerEncryption|customer-supplied/i.test(String(answer.body))) {
      throw new RequestFailure("encryption_key doesn't match how it was encrypted", 400);
    }
    const generation = GENERATION.safeParse(answer.headers["x-goog-generation"]);
    if (answer.status !== 200 || !generation.success) throw unexpected(answer);
    return { bytes: answer.body, version: generation.data };
  }

  /** Gives the new generation, or nothing if the object is no longer at the given one. */
  async put(
    object: string,
    bytes: Buffer,
    ifGenerationMatch: string,
    encryption: Encryption,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const query = {
      uploadType: "multipart",
      name: object,
      ifGenerationMatch,
      kmsKeyName: encryption.kmsKeyName,
    };
    const url = withQuery(
      new URL(`/upload/storage/v1/b/${encodeURIComponent(this.name)}/o`, this.endpoint),
      query,
    );
    // With the checksum, the server stores the whole object or nothing.
    const description = { name: object, md5Hash: md5(bytes, "base64") };
    const boundary = randomUUID();
    const part = `--${boundary}\r\nContent-Type: application/json\r\n\r\n`;
    const body = Buffer.concat([
      Buffer.from(`${part}${JSON.stringify(description)}\r\n${part}`),
      bytes,
      Buffer.from(`\r\n--${boundary}--\r\n`),
    ]);
    const headers = { ...keyHeaders(encryption), "content-type": `multipart/related; boundary=${boundary}` };
    const answer = await this.ask({ url, method: "POST", headers, body, signal });
    return answer.status === 412
      ? undefined
      : expectJson(z.object({ generation: GENERATION }), answer).generation;
  }

  /** Deletes the object if it is at that generation. */
  async delete(object: string, ifGenerationMatch: string, signal: AbortSignal): Promise<void> {
    const answer = await this.ask({
      url: this.urlOf(object, { ifGenerationMatch }),
      method: "DELETE",
      signal,
    });
    if (![200, 204, 404, 412].includes(answer.status)) throw unexpected(answer);
  }

  private urlOf(object: string, query: Record<string, string>): URL {
    return withQuery(new URL(`o/${encodeURIComponent(object)}`, this.objects), query);
  }

  private async ask(request: Request): Promise<Answer> {
    return send({ ...request, headers: { ...request.headers, ...(await this.authorize()) } }, this.transport);
  }
}

function withQuery(base: URL, query: Record<string, string | undefined>): URL {
  const url = new URL(base);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  return url;
}

function keyHeaders({ customerKey }: Encryption): Record<string, string> {
  if (!customerKey) return {};
  return {
    "x-goog-encryption-algorithm": "AES256",
    "x-goog-encryption-key": customerKey.toString("base64"),
    "x-goog-encryption-key-sha256": createHash("sha256").update(customerKey).digest("base64"),
  };
}
