// Makes a provider of protocol 4, which only Terraform 0.11 spoke, answer as a later one does. It plans new objects only.
import { createConnection } from "node:net";
import { decode, encode, ExtData } from "@msgpack/msgpack";
import type { ValueType } from "../../../../src/model/attributes/types.js";
import { attributeTypes, mapValues, type ProviderSchema } from "../../schema.js";
import { primitive, unflatten, type Value, type Values } from "../../values.js";
import { CRASHED, failure, type Connection } from "../grpc.js";
import type { Running } from "../process.js";
import type { Call, Reply } from "../protocol.js";
import { ARGUMENTS, CONFIG, dialProvider, resourceConfig } from "./client.js";
import { readSchemas, validate } from "./schema.js";

interface Outcome {
  readonly Error?: { Message: string };
  readonly Diff?: { Attributes?: Record<string, { New?: string; NewComputed?: boolean }> };
}

const UNKNOWN = "\0";

export async function connectNetRpc(
  { socket: path, ended }: Running,
  schema?: ProviderSchema,
): Promise<Connection> {
  // A crash resets the socket, and `ended` tells of that.
  const socket = createConnection(path).on("error", () => undefined);
  const call = await dialProvider(socket);

  async function answer(
    name: Call,
    request: { type?: string; config?: { msgpack: string } },
  ): Promise<Reply> {
    if (name === "schema") return readSchemas(call);
    if (name === "upgrade") throw new Error("Protocol 4 has no call to upgrade an object.");
    const { type = "", config } = request;
    const configuration = decode(Buffer.from(config?.msgpack ?? "", "base64")) as Values;
    if (name === "validate") {
      return {
        diagnostics: (await validate(call, type, configuration)).flatMap((text) => failure(text).diagnostics),
      };
    }
    const Config = resourceConfig(configuration);
    const outcome = await (name === "configure"
      ? call<Outcome>("Plugin.Configure", CONFIG, Config)
      : call<Outcome>("Plugin.Diff", ARGUMENTS, { Info: { Type: type }, State: {}, Config }));
    if (outcome.Error) return failure(outcome.Error.Message);

    const flat = Object.entries(outcome.Diff?.Attributes ?? {}).map(([key, { New = "", NewComputed }]) =>
      NewComputed ? [key.replace(/\.[#%]$/, ""), UNKNOWN] : [key, New],
    );
    const types = attributeTypes(schema?.types[type]?.fields ?? {});
    const planned = typed({ ...unflatten(Object.fromEntries(flat)), id: UNKNOWN }, ["object", types]);
    return { diagnostics: [], value: { msgpack: Buffer.from(encode(planned)).toString("base64") } };
  }

  return {
    ask: (name, request) =>
      Promise.race([answer(name, request), ended.then((cause) => failure(CRASHED, cause))]),
    close: () => socket.destroy(),
  };
}

function typed(value: Value | undefined, type: ValueType): Value {
  if (value === undefined || value === "") return null;
  if (value === UNKNOWN) return new ExtData(0, new Uint8Array(1));
  if (typeof type === "string" || type[0] === "tuple") return primitive(String(value), type);
  if (type[0] === "object") return mapValues(type[1], (inner, name) => typed((value as Values)[name], inner));
  const members = mapValues(value as Values, (element) => typed(element, type[1]));
  return type[0] === "map" ? members : Object.values(members);
}
