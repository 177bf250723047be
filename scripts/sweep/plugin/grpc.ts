import { Client, credentials, status, type ServiceError } from "@grpc/grpc-js";
import type { Running } from "./process.js";
import { ERROR_SEVERITY, methodOf, type Call, type Reply } from "./protocol.js";

export interface Connection {
  readonly ask: (call: Call, request: object) => Promise<Reply>;
  readonly close: () => void;
}

/** An answer takes milliseconds, unless the provider keeps trying to reach its cloud. */
const PATIENCE_MS = 20_000;
const SCHEMA_PATIENCE_MS = 300_000;

export const CRASHED = "The provider crashed";
export const TIMED_OUT = "The provider gave no answer in time";

export const failure = (summary: string, detail = ""): Reply => ({
  diagnostics: [{ severity: ERROR_SEVERITY, summary, detail }],
});

export function connectGrpc({ protocol, socket, ended }: Running): Connection {
  const client = new Client(`unix://${socket}`, credentials.createInsecure(), {
    "grpc.max_receive_message_length": -1,
    "grpc.enable_http_proxy": 0,
  });
  const explain = async ({ code, details }: ServiceError): Promise<Reply> => {
    if (code === status.DEADLINE_EXCEEDED) return failure(TIMED_OUT);
    return code === status.UNKNOWN ? failure(details) : failure(CRASHED, await ended);
  };
  return {
    ask(call, request) {
      const { path, encode, decode } = methodOf(call, protocol);
      const isSlow = call === "schema" || call === "configure";
      const deadline = Date.now() + (isSlow ? SCHEMA_PATIENCE_MS : PATIENCE_MS);
      return new Promise((resolve) =>
        client.makeUnaryRequest(path, encode, decode, request, { deadline }, (error, reply) =>
          resolve(error ? explain(error) : (reply as Reply)),
        ),
      );
    },
    close: () => client.close(),
  };
}
