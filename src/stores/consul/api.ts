import * as z from "zod/mini";
import { RequestFailure } from "../backends/failure.js";
import { expectJson } from "../backends/json.js";
import { send, type Answer } from "../backends/request.js";
import type { Connection } from "./connection.js";

/** One step of a transaction. */
export type Step =
  | { readonly Verb: "set"; readonly Key: string; readonly Value: string }
  | { readonly Verb: "cas"; readonly Key: string; readonly Value: string; readonly Index: number }
  | { readonly Verb: "check-index"; readonly Key: string; readonly Index: number }
  | { readonly Verb: "check-session"; readonly Key: string; readonly Session: string }
  | { readonly Verb: "delete" | "delete-tree"; readonly Key: string };

export interface Entry {
  readonly value: Buffer;
  readonly index: number;
}

type Query = Readonly<Record<string, string>>;

const ENTRIES = z.tuple([z.object({ Value: z.nullable(z.string()), ModifyIndex: z.number() })]);
const ROLLED_BACK = z.object({ Errors: z.array(z.object({ OpIndex: z.number(), What: z.string() })) });
const COMMITTED = z.object({ Results: z.nullable(z.array(z.unknown())) });

/** Consul's HTTP API. Each method is one try of one request. */
export class Consul {
  constructor(readonly connection: Connection) {}

  async get(key: string, signal: AbortSignal): Promise<Entry | undefined> {
    const answer = await this.ask("GET", keyPath(key), { consistent: "" }, signal);
    if (answer.status === 404) return undefined;
    const [{ Value, ModifyIndex }] = expectJson(ENTRIES, answer);
    return { value: Buffer.from(Value ?? "", "base64"), index: ModifyIndex };
  }

  async keys(prefix: string, signal: AbortSignal): Promise<string[]> {
    const answer = await this.ask("GET", keyPath(prefix), { keys: "", separator: "/" }, signal);
    return answer.status === 404 ? [] : expectJson(z.array(z.string()), answer);
  }

  /** Says whether the condition in the query held. */
  async put(key: string, value: Buffer, query: Query, signal: AbortSignal): Promise<boolean> {
    return expectJson(z.boolean(), await this.ask("PUT", keyPath(key), query, signal, value));
  }

  /** Takes all the steps or none. It gives those whose condition didn't hold. */
  async transact(steps: readonly Step[], signal: AbortSignal): Promise<Step[]> {
    const body = JSON.stringify(steps.map((KV) => ({ KV })));
    const answer = await this.ask("PUT", "txn", {}, signal, body);
    if (answer.status !== 409) {
      expectJson(COMMITTED, answer);
      return [];
    }
    const { Errors: errors } = expectJson(ROLLED_BACK, answer, 409);
    // A token that may not write gets the same status as a conflict.
    if (errors.some(({ What }) => /permission denied/i.test(What))) {
      throw new RequestFailure("the token may not write there", 403);
    }
    const failed = steps.filter((_, position) => errors.some(({ OpIndex }) => OpIndex === position));
    if (failed.length === 0) throw new RequestFailure("the server rolled the transaction back");
    return failed;
  }

  ask(
    method: string,
    path: string,
    query: Query,
    signal: AbortSignal,
    body?: Buffer | string,
  ): Promise<Answer> {
    const { address, scope, headers, transport } = this.connection;
    const url = new URL(`v1/${path}?${new URLSearchParams({ ...scope, ...query }).toString()}`, address);
    return send({ url, method, headers, body, signal }, transport);
  }
}

function keyPath(key: string): string {
  return `kv/${key.split("/").map(encodeURIComponent).join("/")}`;
}

/** The key of something that Terraform keeps below a state's key. */
export function keyBelow(stateKey: string, name: string): string {
  return `${stateKey.replace(/\/$/, "")}/${name}`;
}
