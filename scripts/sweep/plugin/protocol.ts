// The few fields of Terraform's plugin protocols 5 and 6 that the sweep needs.
import protobuf from "protobufjs";
import { memoize } from "../../../src/util/collections.js";

const declarations = (protocol: number): string => `
  syntax = "proto3";
  message Value { bytes msgpack = 1; }
  message Step { oneof selector { string name = 1; string key = 2; int32 index = 3; } }
  message Path { repeated Step steps = 1; }
  message Diagnostic { int32 severity = 1; string summary = 2; string detail = 3; Path attribute = 4; }
  message Attribute {
    string name = 1; string type = 2; bool required = 4; bool optional = 5; bool computed = 6;
    ${protocol === 6 ? "Nested nested = 10;" : ""}
  }
  message Nested { repeated Attribute attributes = 1; int32 nesting = 3; }
  message NestedBlock { string name = 1; Block block = 2; int32 nesting = 3; int32 min = 4; }
  message Block { repeated Attribute attributes = 2; repeated NestedBlock blocks = 3; }
  message Schema { int32 version = 1; Block block = 2; }
  message RawState { string json = 1; map<string, string> flat = 2; }

  message schemaRequest {}
  message schemaReply {
    Schema provider = 1; map<string, Schema> managed = 2; map<string, Schema> data = 3;
    repeated Diagnostic diagnostics = 4;
  }
  message configureRequest { string terraformVersion = 1; Value config = 2; }
  message configureReply { repeated Diagnostic diagnostics = 1; }
  message validateRequest { string type = 1; Value config = 2; }
  message validateReply { repeated Diagnostic diagnostics = 1; }
  message upgradeRequest { string type = 1; int32 version = 2; RawState state = 3; }
  message upgradeReply { Value value = 1; repeated Diagnostic diagnostics = 2; }
  message planRequest { string type = 1; Value prior = 2; Value proposed = 3; Value config = 4; }
  message planReply { Value value = 1; repeated Path replaces = 2; repeated Diagnostic diagnostics = 4; }
`;

/** The name of each call in protocol 5, then in 6. */
const CALLS = {
  schema: ["GetSchema", "GetProviderSchema"],
  configure: ["Configure", "ConfigureProvider"],
  validate: ["ValidateResourceTypeConfig", "ValidateResourceConfig"],
  upgrade: ["UpgradeResourceState", "UpgradeResourceState"],
  plan: ["PlanResourceChange", "PlanResourceChange"],
} as const;

export type Call = keyof typeof CALLS;

export interface WirePath {
  readonly steps: readonly { name?: string; key?: string; index?: number }[];
}

export interface WireAttribute {
  readonly name: string;
  readonly type?: string;
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly nested?: { attributes: WireAttribute[]; nesting: number };
}

export interface WireBlock {
  readonly attributes: readonly WireAttribute[];
  readonly blocks?: readonly { name: string; block: WireBlock; nesting: number; min?: number }[];
}

export interface WireSchema {
  readonly version?: number;
  readonly block?: WireBlock;
}

/** The fields of all replies, with bytes in Base64, so that a reply can be kept as JSON. */
export interface Reply {
  readonly diagnostics: readonly {
    severity?: number;
    summary?: string;
    detail?: string;
    attribute?: WirePath;
  }[];
  readonly value?: { msgpack?: string };
  readonly replaces?: readonly WirePath[];
  readonly provider?: WireSchema;
  readonly managed?: Readonly<Record<string, WireSchema>>;
  readonly data?: Readonly<Record<string, WireSchema>>;
}

export const ERROR_SEVERITY = 1;

const messages = memoize((protocol: number) => protobuf.parse(declarations(protocol)).root);

export function methodOf(call: Call, protocol: number) {
  const request = messages(protocol).lookupType(`${call}Request`);
  const reply = messages(protocol).lookupType(`${call}Reply`);
  return {
    path: `/tfplugin${protocol}.Provider/${CALLS[call][protocol - 5]}`,
    encode: (fields: object) => Buffer.from(request.encode(fields).finish()),
    decode: (bytes: Buffer) => reply.toObject(reply.decode(bytes), { arrays: true, bytes: String }) as Reply,
  };
}
