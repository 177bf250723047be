// As much of Google Cloud Storage as Terraform's backend uses: the JSON API, and the XML API's download.
// The real Terraform and OpenTofu keep their states in it in test/terraform/backends/gcs.test.ts.
import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";

const md5 = (bytes) => createHash("md5").update(bytes).digest("base64");
const PAGE_SIZE = 2;

export function createEmulator() {
  /** By `BUCKET/NAME`. */
  const objects = new Map();
  let generation = 1_700_000_000_000_000;
  const emulator = {
    objects,
    /** The `authorization` headers that are let in. */
    tokens: new Set(["Bearer dummy-token"]),
    put(path, bytes, encryption = {}) {
      objects.set(path, { bytes, generation: String(++generation), ...encryption });
    },
    async listener(request, response) {
      const body = await buffer(request);
      const [status, content = {}, headers] = answer(request, body);
      const isJson = !Buffer.isBuffer(content);
      const bytes = isJson ? Buffer.from(status === 204 ? "" : JSON.stringify(content)) : content;
      const type = isJson ? "application/json" : "application/octet-stream";
      response
        .writeHead(status, { "content-type": type, "content-length": bytes.length, ...headers })
        .end(bytes);
    },
  };

  const failure = (code, reason) => [code, { error: { code, message: reason, errors: [{ reason }] } }];

  function describe(path) {
    const { bytes, generation, kmsKeyName } = objects.get(path);
    const [, bucket, name] = /^([^/]+)\/(.*)$/s.exec(path);
    const size = String(bytes.length);
    return { kind: "storage#object", bucket, name, generation, size, md5Hash: md5(bytes), kmsKeyName };
  }

  function answer({ method, url, headers }, body) {
    if (!emulator.tokens.has(headers.authorization)) return failure(401, "authError");
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    const query = Object.fromEntries(searchParams);
    const key = headers["x-goog-encryption-key"];
    if (key !== undefined) {
      const digest = createHash("sha256").update(Buffer.from(key, "base64")).digest("base64");
      const isWhole = digest === headers["x-goog-encryption-key-sha256"];
      if (!isWhole || headers["x-goog-encryption-algorithm"] !== "AES256") return failure(400, "invalid");
    }

    const api = /^(\/upload)?\/storage\/v1\/b\/([^/]+)\/o(?:\/([^/]+))?$/.exec(pathname);
    if (!api) {
      return method === "GET"
        ? download(decodeURIComponent(pathname.slice(1)), key)
        : failure(400, "invalid");
    }
    const [, isUpload, bucket, name] = api;
    if (isUpload) {
      return method === "POST" ? upload(bucket, query, headers, body, key) : failure(400, "invalid");
    }
    if (name === undefined) return list(bucket, query);

    const path = `${bucket}/${decodeURIComponent(name)}`;
    if (!objects.has(path)) return failure(404, "notFound");
    if (!isMet(path, query)) return failure(412, "conditionNotMet");
    if (method === "GET") return query.alt === "media" ? download(path, key) : [200, describe(path)];
    if (method !== "DELETE") return failure(400, "invalid");
    objects.delete(path);
    return [204];
  }

  function isMet(path, { ifGenerationMatch }) {
    return ifGenerationMatch === undefined || ifGenerationMatch === (objects.get(path)?.generation ?? "0");
  }

  function download(path, key) {
    const found = objects.get(path);
    if (!found) return failure(404, "notFound");
    if (found.key !== key) return failure(400, "resourceIsEncryptedWithCustomerEncryptionKey");
    return [200, found.bytes, { "x-goog-generation": found.generation }];
  }

  function upload(bucket, query, headers, body, key) {
    if (query.uploadType !== "multipart") return failure(400, "invalid");
    const [, boundary] = /boundary=(.+)$/.exec(headers["content-type"]);
    const [description, bytes] = `\r\n${body.toString("latin1")}`
      .split(`\r\n--${boundary}`)
      .slice(1, 3)
      .map((part) => Buffer.from(part.slice(part.indexOf("\r\n\r\n") + 4), "latin1"));
    const { name = query.name, md5Hash = md5(bytes) } = JSON.parse(description);
    if (md5Hash !== md5(bytes)) return failure(400, "invalid");
    const path = `${bucket}/${name}`;
    if (!isMet(path, query)) return failure(412, "conditionNotMet");
    emulator.put(path, bytes, { key, kmsKeyName: query.kmsKeyName });
    return [200, describe(path)];
  }

  function list(bucket, { prefix = "", delimiter, pageToken }) {
    const folder = `${bucket}/${prefix}`;
    const paths = [...objects.keys()]
      .filter((path) => path.startsWith(folder) && !(delimiter && path.includes(delimiter, folder.length)))
      .sort();
    const start = Number(pageToken || 0);
    const end = start + PAGE_SIZE;
    const items = paths.length > 0 ? paths.slice(start, end).map(describe) : undefined;
    return [200, { items, nextPageToken: end < paths.length ? String(end) : undefined }];
  }

  return emulator;
}
