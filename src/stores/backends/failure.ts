import { diagnose } from "../../diagnostics/diagnostic.js";
import { Refusal } from "../../system/errors.js";

/** A failed request, in words of our own. An SDK's or a server's message may quote a credential or the state. */
export class RequestFailure extends Error {
  constructor(
    readonly reason: string,
    readonly status?: number,
    /** Whether another try may succeed. */
    readonly isTransient = status !== undefined && isTransientStatus(status),
    /** The system's or the server's own word for it. */
    readonly code?: string,
  ) {
    super(reason);
  }

  /** Whether the server may have acted on the request all the same. */
  get isUncertain(): boolean {
    return this.isTransient && (this.status ?? 500) >= 500 && !UNSENT_CODE.test(this.code ?? "");
  }
}

/** A request that was given up. */
export class BackendRefusal extends Refusal {
  constructor(
    readonly action: string,
    readonly failure: RequestFailure,
    /** Whether some try may have taken effect although we never heard so. */
    readonly mayHaveActed = false,
  ) {
    super(diagnose("backend-failed", "", action, failure.reason, remedyFor(failure)));
  }
}

export function timedOut(): RequestFailure {
  return new RequestFailure("the server didn't answer in time", undefined, true);
}

export function stateChanged(): Refusal {
  return new Refusal(diagnose("state-changed", ""));
}

interface SdkError {
  readonly name?: unknown;
  readonly code?: unknown;
  readonly status?: unknown;
  readonly statusCode?: unknown;
  readonly $metadata?: { readonly httpStatusCode?: unknown };
  readonly cause?: unknown;
}

const NETWORK_CODE =
  /^(E(CONN\w+|PIPE|TIMEDOUT|AI_AGAIN|HOSTUNREACH|NETUNREACH|NETDOWN)|ERR_STREAM_PREMATURE_CLOSE|UND_ERR_\w+)$/;
const UNSENT_CODE = /^(ECONNREFUSED|EAI_AGAIN)$/;
const TRANSIENT_CODE =
  /Throttl|ThroughputExceeded|LimitExceeded|SlowDown|Timeout|RequestConflict|TransactionConflict/;
/** Error codes are words. Keys and tokens have digits or punctuation. */
const ERROR_CODE = /^([A-Za-z]{1,60}|[A-Z_]{1,60})$/;

function isTransientStatus(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status !== 501);
}

/** The HTTP status in an error of ours or of any cloud's SDK. */
export function statusOf(error: unknown): number | undefined {
  const { $metadata, statusCode, status, code } = (error ?? {}) as SdkError;
  return [$metadata?.httpStatusCode, statusCode, status, code].find(
    (value): value is number => typeof value === "number" && value >= 300,
  );
}

/** Keeps an error's status and code, and nothing else of it. */
export function asFailure(error: unknown): RequestFailure {
  if (error instanceof RequestFailure) return error;
  const { code, name, cause } = (error ?? {}) as SdkError;
  const word = [code, (cause as SdkError | undefined)?.code, name].find(
    (value): value is string => typeof value === "string" && ERROR_CODE.test(value),
  );
  if (word !== undefined && NETWORK_CODE.test(word)) {
    return new RequestFailure(`the connection failed (${word})`, undefined, true, word);
  }
  const status = statusOf(error);
  const suffix = word === undefined || word === "Error" ? "" : ` (${word})`;
  const reason = status === undefined ? "the request failed" : `the server answered ${String(status)}`;
  return new RequestFailure(reason + suffix, status, TRANSIENT_CODE.test(suffix) || undefined, word);
}

function remedyFor({ status, isTransient }: RequestFailure): string {
  if (isTransient) return "Run the command again when the backend answers";
  if (status === 401 || status === 403) return "Check the credentials, and what they are allowed to do";
  return "Check the backend's settings and the credentials";
}
