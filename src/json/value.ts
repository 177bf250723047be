/** A number as it was written, so that no digit is lost to a 64-bit float. */
export class JsonNumber {
  constructor(readonly text: string) {}
}

/** A `Map` keeps the order of keys such as `10`, and holds `__proto__` like any other. */
export type JsonObject = ReadonlyMap<string, JsonValue>;
export type JsonValue = null | boolean | string | JsonNumber | readonly JsonValue[] | JsonObject;

/** A value with blanks. Each bare number stands for a string or null that is kept elsewhere. */
export type JsonTemplate = JsonValue | number | readonly JsonTemplate[] | ReadonlyMap<string, JsonTemplate>;

export interface Blanks {
  readonly fill: (blank: number) => string | null;
}

export const EMPTY_OBJECT: JsonObject = new Map();

export function isJsonObject(value: unknown): value is JsonObject {
  return value instanceof Map;
}

export function isJsonList(value: unknown): value is readonly JsonValue[] {
  return Array.isArray(value);
}

export type JsonPath = readonly (string | number)[];

export function formatPath(path: JsonPath): string {
  let text = "$";
  for (const step of path) {
    text +=
      typeof step === "string" && /^[A-Za-z_]\w*$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  }
  return text;
}
