import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { MAX_INPUT_BYTES } from "../../src/json/limits.js";
import {
  convert,
  entry,
  format4,
  legacy,
  legacyModules,
  moduleAt,
  refusalCodes,
  refuse,
  resource4,
} from "../support/states.js";

const CLEAN = legacy({ "aws_eip.a": entry({ city: "Malmö 𝒳" }) });

describe("the same result as the clean file", () => {
  it.each(
    Object.entries({
      "UTF-8 with a mark": Buffer.from(`\ufeff${CLEAN}`),
      "UTF-16LE": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
      "UTF-16BE": Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(),
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      "other letter case": CLEAN.replace(/"(version|modules|resources|primary|attributes|path)"/g, (field) =>
        field.toUpperCase(),
      ),
      "Unicode case folding": CLEAN.replace('"serial"', '"ſerial"'),
      "null collections": CLEAN.replace(/\[\]|\{\}/g, "null"),
    }),
  )("%s", (_, input) => {
    expect(convert(input)).toMatchObject({ text: convert(CLEAN).text, diagnostics: [] });
  });

  it("keeps every digit of long integers", () => {
    const state = legacyModules(
      [moduleAt([], { "aws_eip.a": entry({}, {}, { meta: { n: "LONG" } }) }, { n: { value: "LONG" } })],
      { serial: "LONG", backend: { type: "s3", hash: "LONG" } },
    );
    const { text, object } = convert(state.replaceAll('"LONG"', "9007199254740993"));
    expect(text).toContain('"serial": 9007199254740993,');
    expect(text).toContain('"value": 9007199254740993,');
    expect(atob(object("aws_eip.a").private)).toBe('{"n":9007199254740993}');
  });

  it("keeps special keys, in Go's order", () => {
    const keys = ["10", "2", "__proto__", "constructor", "id", "ｘ", "𝒳"];
    const object = Object.fromEntries(keys.toReversed().map((key) => [key, "v"]));
    const { text } = convert(
      legacyModules([moduleAt([], { "aws_eip.a": entry(object) }, { o: { value: object } })]),
    );
    expect([...text.matchAll(/"(.+)": "v"/g)].map(([, key]) => key)).toEqual([...keys, ...keys]);
  });
});

describe("refused by name", () => {
  it.each([
    ["empty-input", ""],
    ["empty-input", "\ufeff \r\n"],
    ["truncated-json", CLEAN.slice(0, 200)],
    ["truncated-json", `${CLEAN.slice(0, 40)}\n`],
    ["invalid-json", CLEAN.replace("7,", "7,,")],
    ["invalid-json", CLEAN + CLEAN],
    ["merge-conflict", CLEAN.replace('    "serial"', '<<<<<<< HEAD\n"serial"')],
    ["merge-conflict", `<<<<<<< HEAD\n${CLEAN}`],
    ["invalid-encoding", Buffer.from(CLEAN.replace("𝒳", ""), "latin1")],
    ["invalid-encoding", Buffer.from(CLEAN.replace("ö 𝒳", ""), "utf16le")],
    ["invalid-encoding", Buffer.from(`\ufeff${CLEAN}`, "utf16le").subarray(0, -1)],
    ["invalid-encoding", CLEAN.replace("ö", "\ud800")],
    ["invalid-encoding", CLEAN.replace("ö", "\\ud800")],
    ["invalid-encoding", '"\\ud83d"'],
    ["truncated-json", '"\\ud83d\\'],
    ["nesting-too-deep", legacyModules([moduleAt(Array(201).fill("a"))])],
    ["gzip-input", gzipSync(CLEAN)],
    ["plan-file", Buffer.from("PK\x03\x04tfplan")],
    ["plan-file", Buffer.from("tfplan\x02")],
    ["plan-file", '{"format_version":"1.2","planned_values":{}}'],
    ["show-json", '{"format_version":"1.0","values":{}}'],
    ["show-json", '{"format_version":"1.0"}'],
    [
      "encrypted-state",
      '{"serial":1,"lineage":"x","meta":{},"encrypted_data":"AA==","encryption_version":"v0"}',
    ],
    ["lfs-pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"],
    ["consul-chunks", '{"chunks":["a/tfstate.0/0"],"current-hash":"0"}'],
    ["encrypted-state", '{"version":4,"serial":1,"encrypted_data":"AA=="}'],
    ["invalid-encoding", Buffer.from("89504e470d0a1a0a", "hex")],
    ["invalid-json", "version: 3\n"],
    ["not-a-state", '{"sops":{}}'],
    ["binary-state", Buffer.from("tfstate\x01\xff")],
    ["unsupported-format", '{"version":5}'],
    ["unsupported-format", '{"version":0}'],
    ["not-a-state", "[]"],
    ["not-a-state", '{"name":"x"}'],
    ["not-a-state", '{"version":"3"}'],
    ["not-a-state", '{"version":3,"sources":[]}'],
    ["not-a-state", '{"version":4,"rows":[]}'],
    ["backend-pointer", '{"version":3,"backend":{"type":"s3","config":{}}}'],
    ["backend-pointer", legacy({}, { version: 1, remote: { type: "s3" } })],
    ["nesting-too-deep", `{"version":3,"x":${"[".repeat(100_000)}`],
  ])("%s (%#)", (code, input) => {
    expect(refusalCodes(input)).toEqual([code]);
  });

  // Each starts as the output of the real tool does.
  it.each([
    ["age", Buffer.from("age-encryption.org/v1\n-> X25519 \xff", "latin1")],
    ["age", "-----BEGIN AGE ENCRYPTED FILE-----\n"],
    ["git-crypt", Buffer.from("\0GITCRYPT\0\xa4", "latin1")],
    ["PGP", "\ufeff-----BEGIN PGP MESSAGE-----\r\n"],
    ["PGP", Buffer.from("8c0d04090302", "hex")],
    ["PGP", Buffer.from("845e0358cdc5", "hex")],
    ["PGP", Buffer.from("85010c03d0e6", "hex")],
    ["SOPS", '{"data":"ENC[AES256_GCM,data:]","sops":{"mac":""}}'],
    ["SOPS", '{"version":"ENC[AES256_GCM,data:]","sops":{"mac":""}}'],
    ["SOPS", legacy({}, { lineage: "ENC[AES256_GCM,data:]", sops: { mac: "" } })],
    ["SOPS", "version: ENC[AES256_GCM,data:]\nsops:\n    mac: x\n"],
  ])("names a file that is encrypted with %s (%#)", (tool, input) => {
    expect(refuse(input)).toMatchObject([
      { code: "encrypted-file", message: expect.stringContaining(`encrypted with ${tool}. Decrypt`) },
    ]);
  });

  it.each(["c15e03", "c1c04c03", "c3ff0000000d06"])(
    "knows the newer headers of PGP packets: %s",
    (header) => {
      expect(refusalCodes(Buffer.from(header, "hex"))).toEqual(["encrypted-file"]);
    },
  );

  it("refuses input past the size limit", () => {
    expect(refusalCodes(Buffer.allocUnsafe(MAX_INPUT_BYTES + 1))).toEqual(["input-too-large"]);
  });

  it("gives the line and the column, in characters", () => {
    expect(refuse('{\n  "é": hunter2\n}')).toMatchObject([
      { address: "line 2, column 8", message: expect.not.stringContaining("hunter2") },
    ]);
  });

  it.each([
    ["serial", CLEAN.replace('"serial"', '"serial": 1, "serial"')],
    ["Serial", CLEAN.replace('"lineage"', '"Serial": 1, "lineage"')],
    ["aws_eip.a", CLEAN.replace('"aws_eip.a"', '"aws_eip.a": {}, "aws_eip.b": {}, "aws_eip.a"')],
  ])("names the repeated key %s", (key, input) => {
    expect(refuse(input)).toMatchObject([
      { code: "duplicate-key", message: expect.stringContaining(`"${key}"`) },
    ]);
  });

  it.each([5, "x", true, []])("refuses %j where an object belongs", (value) => {
    expect(refuse(legacy({ "aws_eip.a": { primary: value }, "aws_eip.b": value }))).toMatchObject([
      { code: "invalid-field", address: '$.modules[0].resources["aws_eip.a"].primary' },
      { code: "invalid-field", address: '$.modules[0].resources["aws_eip.b"]' },
    ]);
    expect(refuse(legacy(value))).toMatchObject([
      { code: "invalid-field", address: "$.modules[0].resources" },
    ]);
  });

  it("checks a large state as it checks a small one", () => {
    const input = legacy({
      "aws_eip.a": entry({ pad: "x".repeat(500_000) }),
      "aws_eip.b": entry({}, { provider: 5 }),
    });
    expect(refuse(input)).toMatchObject([
      { code: "invalid-field", address: '$.modules[0].resources["aws_eip.b"].provider' },
    ]);
  });
});

describe("unknown fields", () => {
  it("warns about one that holds no objects", () => {
    expect(convert(legacy({}, { comment: { id: "x" }, resources: [] })).warnings).toEqual([
      "unknown-field",
      "unknown-field",
    ]);
  });

  it.each([
    legacy({}, { resources: [resource4("a_b.c", "provider.a")] }),
    legacy({ "aws_eip.a": { primry: { id: "1" } } }),
    legacy({ "aws_eip.a": { tainted: [{ id: "1" }] } }),
    legacyModules([{ path: ["root"], resorces: { "aws_eip.a": entry() } }]),
    format4([], { modules: [moduleAt([], { "aws_eip.a": entry() })] }),
  ])("refuses one that may hold objects (%#)", (input) => {
    expect(refusalCodes(input)).toEqual(["unknown-field-with-objects"]);
  });
});

it("drops a backend block with a note that names only its type", () => {
  const noteFor = (type) =>
    convert(legacy({ "aws_eip.a": entry() }, { backend: { type, config: { key: "hunter2" } } })).diagnostics;
  expect(noteFor("s3")).toMatchObject([
    {
      code: "backend-dropped",
      severity: "note",
      message: expect.stringMatching(/^(?!.*(hunter2|Graph)).*s3/),
    },
  ]);
  expect(noteFor("azurerm")[0].message).toContain("Microsoft Graph");
});

it("finds a repeated resource right after its twin", () => {
  const input = legacy({ "aws_eip.a": {}, "aws_eip.b": {} }).replace("aws_eip.b", "aws_eip.a");
  expect(refusalCodes(input)).toEqual(["duplicate-key"]);
});

it("takes a backend block beside nothing but outputs for a state", () => {
  const input = legacyModules([moduleAt([], {}, { o: { value: "x" } })], { backend: { type: "s3" } });
  expect(convert(input).diagnostics).toMatchObject([{ code: "backend-dropped" }]);
});

it("doesn't show a backend's type that is no name", () => {
  const [{ message }] = refuse(legacy({}, { backend: { type: "https://me:hunter2@host" } }));
  expect(message).not.toContain("hunter2");
});
