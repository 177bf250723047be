import { createHash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { PutObjectCommandInput, S3 } from "@aws-sdk/client-s3";
import { PACE } from "../backends/attempt.js";
import { download, md5 } from "../backends/bytes.js";
import { timedOut } from "../backends/failure.js";
import { isNamed } from "./errors.js";
import type { Storage } from "./storage.js";

export interface StoredObject {
  readonly bytes: Buffer;
  readonly etag: string | undefined;
}

/** Single tries at one object, with the encryption and the ACL that the settings ask for. */
export class S3Object {
  constructor(
    private readonly s3: S3,
    private readonly address: { readonly Bucket: string; readonly Key: string },
    private readonly storage: Storage,
    private readonly tags: string | undefined,
  ) {}

  async get(abortSignal: AbortSignal): Promise<StoredObject | undefined> {
    try {
      const answer = await this.s3.getObject(
        { ...this.address, ...this.storage.forReading },
        { abortSignal },
      );
      const body = answer.Body as IncomingMessage;
      // The SDK's own time-out ends with the headers.
      body.setTimeout(PACE.request, () => body.destroy(timedOut()));
      return { bytes: await download(body, answer.ContentLength), etag: answer.ETag };
    } catch (error) {
      // A bucket that is missing answers 404 too, and must not pass for an empty one.
      if (isNamed(error, "NoSuchKey")) return undefined;
      throw error;
    }
  }

  async put(
    Body: Buffer,
    condition: Pick<PutObjectCommandInput, "IfMatch" | "IfNoneMatch">,
    abortSignal: AbortSignal,
  ): Promise<void> {
    const checksum = this.storage.usesSha256
      ? { ChecksumSHA256: createHash("sha256").update(Body).digest("base64") }
      : { ContentMD5: md5(Body, "base64") };
    await this.s3.putObject(
      { ...this.address, ...this.storage.forWriting, ...checksum, ...condition, Tagging: this.tags, Body },
      { abortSignal },
    );
  }

  async delete(abortSignal: AbortSignal): Promise<void> {
    await this.s3.deleteObject(this.address, { abortSignal });
  }
}
