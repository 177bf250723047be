// Go's net/rpc, as the plugins of Terraform 0.11 serve it.
import type { Socket } from "node:net";
import { mapValues } from "../../schema.js";
import { isObject, type Value, type Values } from "../../values.js";
import { GobReader, GobWriter, INTERFACE, STRING, struct, UINT, type Boxed, type GobType } from "./gob.js";
import { multiplex, type Stream } from "./yamux.js";

export const [HEADER, STRINGS, LIST, MAP, NAMES, INFO, STATE, CONFIG, ARGUMENTS] = [
  65, 66, 67, 68, 69, 70, 71, 72, 73,
];

const writer = new GobWriter(
  new Map<number, GobType>([
    [HEADER, struct({ ServiceMethod: STRING, Seq: UINT })],
    [STRINGS, { kind: "slice", element: STRING }],
    [LIST, { kind: "slice", element: INTERFACE }],
    [MAP, { kind: "map", element: INTERFACE }],
    [NAMES, struct({ ResourceTypes: STRINGS })],
    [INFO, struct({ Type: STRING })],
    [STATE, struct({ ID: STRING })],
    [CONFIG, struct({ Raw: MAP, Config: MAP })],
    // A receiver ignores the fields that it lacks, so one type serves every call.
    [ARGUMENTS, struct({ Req: NAMES, Info: INFO, State: STATE, Config: CONFIG, Type: STRING })],
  ]),
);

export type Caller = <T>(method: string, type: number, argument: unknown) => Promise<T>;

function callerOn(stream: Stream): Caller {
  const reader = new GobReader();
  stream.write(writer.definitions());
  return async <T>(method: string, type: number, argument: unknown) => {
    stream.write(
      Buffer.concat([writer.write(HEADER, { ServiceMethod: method }), writer.write(type, argument)]),
    );
    const header = (await stream.read((bytes) => reader.read(bytes))) as { Error?: string };
    const reply = await stream.read((bytes) => reader.read(bytes));
    if (header.Error) throw new Error(`${method}: ${header.Error}`);
    return reply as T;
  };
}

export async function dialProvider(socket: Socket): Promise<Caller> {
  const open = multiplex(socket);
  // The plugin expects two further streams, for its output.
  const [control] = [open(), open(), open()];
  const id = Buffer.alloc(4);
  id.writeUInt32LE(await callerOn(control)<number>("Dispenser.Dispense", STRING, "provider"));
  const stream = open();
  stream.write(id);
  await stream.read((bytes) => [bytes.readUInt32LE(), id.length]);
  return callerOn(stream);
}

/** Terraform 0.11 sent no nulls and no absent blocks, and a provider takes a string for any primitive. */
export function resourceConfig(configuration: Values): object {
  const members = (object: Values): Record<string, Boxed> => {
    const given = Object.entries(object).filter(([, value]) => value !== null && String(value) !== "");
    return mapValues(Object.fromEntries(given), box);
  };
  const box = (value: Value): Boxed => {
    if (Array.isArray(value)) return { name: "[]interface {}", type: LIST, value: value.map(box) };
    if (isObject(value)) return { name: "map[string]interface {}", type: MAP, value: members(value) };
    return { name: "string", type: STRING, value: String(value) };
  };
  return { Raw: members(configuration), Config: members(configuration) };
}
