import { decode, encode } from "@msgpack/msgpack";
import { fieldsOf, typeOf, type ProviderSchema, type TypeSchema } from "../schema.js";
import { configurationOf, type Flat, type Value, type Values } from "../values.js";
import { answerLog, cachedFile, type Remember } from "./cache.js";
import { connectGrpc, CRASHED, TIMED_OUT, type Connection } from "./grpc.js";
import { connectNetRpc } from "./net-rpc/connection.js";
import { SCHEMA_VERSIONS } from "./net-rpc/versions.js";
import { start, type Launch, type Running } from "./process.js";
import { proposedObject } from "./proposed.js";
import { ERROR_SEVERITY, type Call, type Reply, type WirePath, type WireSchema } from "./protocol.js";

export interface ProviderOptions extends Launch {
  /** The `provider` block, with dummy credentials. Without one, the provider is not configured. */
  readonly configuration?: Values;
  /** Whether answers come from the cache where it has them. */
  readonly remembers?: boolean;
}

export type Path = readonly (string | number)[];

export interface Problem {
  readonly message: string;
  readonly path: Path;
}

export interface Answer {
  readonly errors: readonly Problem[];
  readonly value: Values | null;
  /** The paths that force a replacement if they change. */
  readonly replaces: readonly Path[];
}

/** An object as a format 4 state holds it. */
export interface Instance {
  readonly schema_version: number;
  readonly attributes?: Values;
  readonly attributes_flat?: Flat;
}

const MAX_SMALL_TYPES = 30;

/** One release of a provider. Its program starts at the first question, and again after a crash. */
export class Provider {
  private session: { running: Running; connection: Connection } | undefined;
  private remember: Remember | undefined;

  private constructor(
    readonly options: ProviderOptions,
    readonly schema: ProviderSchema,
  ) {}

  static async open(options: ProviderOptions): Promise<Provider> {
    return new Provider(options, await schemaOf(options));
  }

  typeSchema(type: string): TypeSchema {
    const schema = this.schema.types[type];
    if (!schema) throw new Error(`${this.options.name} ${this.options.version} has no type ${type}.`);
    return schema;
  }

  validate(type: string, configuration: Values): Promise<Answer> {
    const config = pack(configurationOf(configuration, this.typeSchema(type).fields));
    return this.ask("validate", { type, config });
  }

  upgrade(
    type: string,
    { schema_version: version, attributes, attributes_flat: flat }: Instance,
  ): Promise<Answer> {
    return this.ask("upgrade", {
      type,
      version,
      state: flat ? { flat } : { json: JSON.stringify(attributes) },
    });
  }

  /** Without a prior object, it plans a new one. */
  plan(type: string, prior: Values | null, configuration: Values): Promise<Answer> {
    const { fields } = this.typeSchema(type);
    const config = configurationOf(configuration, fields);
    const proposed = proposedObject(prior, config, fields);
    return this.ask("plan", { type, prior: pack(prior), proposed: pack(proposed), config: pack(config) });
  }

  async stop(): Promise<void> {
    const { running, connection } = this.session ?? {};
    this.session = undefined;
    connection?.close();
    running?.stop();
    await running?.ended;
  }

  private async ask(call: Call, request: object): Promise<Answer> {
    const { name, version, configuration, remembers } = this.options;
    const askProgram = async (): Promise<Reply> => {
      const reply = await (await this.connection()).ask(call, request);
      if (reply.diagnostics.some(({ summary }) => summary === CRASHED || summary === TIMED_OUT)) {
        await this.stop();
      }
      return reply;
    };
    if (remembers) this.remember ??= answerLog(`${name}-${version}`);
    // A time-out may only mean that the machine was busy.
    const lasts = ({ diagnostics }: Reply): boolean =>
      diagnostics.every(({ summary }) => summary !== TIMED_OUT);
    return answerOf(
      await (this.remember?.([call, request, configuration], askProgram, lasts) ?? askProgram()),
    );
  }

  private async connection(): Promise<Connection> {
    if (this.session) return this.session.connection;
    const running = await start(this.options);
    const connection = await connect(running, this.schema);
    this.session = { running, connection };
    const { name, version, configuration } = this.options;
    // Small providers on the early framework know no type until they have given their schema. Large ones take seconds for it.
    if (Object.keys(this.schema.types).length < MAX_SMALL_TYPES) await connection.ask("schema", {});
    if (configuration) {
      const config = pack(configurationOf(configuration, this.schema.provider));
      const [error] = answerOf(
        await connection.ask("configure", { terraformVersion: "1.15.5", config }),
      ).errors;
      if (error) {
        await this.stop();
        throw new Error(`${name} ${version} refused its configuration: ${error.message}`);
      }
    }
    return connection;
  }
}

export function schemaOf({ name, version }: Launch): Promise<ProviderSchema> {
  return cachedFile(`${name}-${version}.schema`, async () => {
    const running = await start({ name, version });
    const connection = await connect(running);
    const reply = await connection.ask("schema", {});
    connection.close();
    running.stop();
    const [error] = answerOf(reply).errors;
    if (error) throw new Error(`${name} ${version} gave no schema: ${error.message}`);
    const describe = (prefix: string, schemas: Readonly<Record<string, WireSchema>> = {}) =>
      Object.entries(schemas).map(([type, schema]) => [
        prefix + type,
        typeOf({ version: SCHEMA_VERSIONS[`${name} ${version}`]?.[type], ...schema }),
      ]);
    return {
      provider: fieldsOf(reply.provider?.block),
      types: Object.fromEntries([...describe("", reply.managed), ...describe("data.", reply.data)]),
    };
  });
}

const connect = (running: Running, schema?: ProviderSchema): Connection | Promise<Connection> =>
  running.protocol === 4 ? connectNetRpc(running, schema) : connectGrpc(running);

const pack = (value: Value) => ({
  msgpack: Buffer.from(encode(value, { sortKeys: true })).toString("base64"),
});

const pathOf = (path?: WirePath): Path =>
  path?.steps.map(({ name, key, index }) => name ?? key ?? index ?? 0) ?? [];

function answerOf({ diagnostics, value, replaces = [] }: Reply): Answer {
  return {
    errors: diagnostics
      .filter(({ severity }) => severity === ERROR_SEVERITY)
      .map(({ summary, detail, attribute }) => ({
        message: [summary, detail].filter(Boolean).join(": ").replace(/\s+/g, " "),
        path: pathOf(attribute),
      })),
    value: value?.msgpack ? (decode(Buffer.from(value.msgpack, "base64")) as Values | null) : null,
    replaces: replaces.map(pathOf),
  };
}
