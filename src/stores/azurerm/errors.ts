import { RestError } from "@azure/storage-blob";

/** Gives nothing if the service refuses the request with one of these error codes. */
export async function unless<T>(codes: readonly string[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (codes.includes(serviceCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** The answer to a HEAD request has its code only in a header. */
export function serviceCode(error: unknown): string | undefined {
  return error instanceof RestError
    ? (error.response?.headers.get("x-ms-error-code") ?? error.code)
    : undefined;
}

/** What a request under a lease gets once that lease has been broken or released. */
export const LEASE_GONE = [
  "LeaseLost",
  "LeaseIdMismatchWithBlobOperation",
  "LeaseNotPresentWithBlobOperation",
  "LeaseIdMismatchWithLeaseOperation",
  "LeaseNotPresentWithLeaseOperation",
];
