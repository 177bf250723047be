import { describe, expect, it } from "vitest";
import {
  convert,
  entry,
  format4,
  legacy,
  legacyModules,
  moduleAt,
  refusalCodes,
  resource4,
} from "../support/states.js";

const objectOf = (resource, version = 3) =>
  convert(legacy({ "aws_eip.a": resource }, { version })).object("aws_eip.a");

describe("a legacy state", () => {
  it("reads a null in format 1's meta as the empty string", () => {
    expect(atob(objectOf(entry({}, {}, { meta: { a: null } }), 1).private)).toBe('{"a":""}');
  });

  it("leaves a count of format 2 alone when its key has a line feed", () => {
    expect(objectOf(entry({ "a\nb.#": "1", "a\nb.k": "v" }), 2).attributes_flat).toHaveProperty(["a\nb.#"]);
  });

  it("upgrades the counts of format 2's deposed objects too", () => {
    const deposed = [{ attributes: { "a.#": "1", "a.k": "v" } }];
    expect(objectOf({ deposed }, 2).attributes_flat).toEqual({ "a.%": "1", "a.k": "v" });
  });

  it("prefers the id among the attributes to the one beside them", () => {
    expect(objectOf(entry({ id: "inner" }, {}, { id: "outer" })).attributes_flat.id).toBe("inner");
  });

  it("takes the schema version out of the private data", () => {
    const object = objectOf(entry({}, {}, { meta: { a: 1, schema_version: "2" } }));
    expect([object.schema_version, atob(object.private)]).toEqual([2, '{"a":1}']);
  });

  it("cuts the fraction off a schema version", () => {
    expect(objectOf(entry({}, {}, { meta: { schema_version: 1.9 } })).schema_version).toBe(1);
  });

  it("keeps an output sensitive", () => {
    const { json } = convert(legacyModules([moduleAt([], {}, { o: { value: "x", sensitive: true } })]));
    expect(json.outputs.o.sensitive).toBe(true);
  });

  it("warns of instances with and without an index", () => {
    expect(convert(legacy({ "aws_eip.a": entry(), "aws_eip.a.0": entry() })).warnings).toEqual([
      "mixed-instance-keys",
    ]);
  });

  it("refuses a serial past 64 bits", () => {
    expect(refusalCodes(legacy().replace('"serial": 7', '"serial": 18446744073709551616'))).toEqual([
      "invalid-serial",
    ]);
  });

  it("counts each object of a resource", () => {
    const { before } = convert(
      legacy({ "aws_eip.a": entry({}, { deposed: [{ id: "d" }] }), "data.aws_ami.a": entry() }),
    );
    expect(before).toEqual({ format: 3, objects: 2, dataObjects: 1, outputs: 0 });
  });

  it("orders indexes as numbers", () => {
    const { instances } = convert(legacy({ "aws_eip.a.10": entry(), "aws_eip.a.9": entry() })).resource(
      "aws_eip.a",
    );
    expect(instances.map(({ index_key }) => index_key)).toEqual([9, 10]);
  });
});

describe("format 4 that is written anew", () => {
  const rewritten = (resource, header = {}) =>
    convert(format4([resource], header), { renames: { "aws_eip.a": "aws_eip.b" } }).json;
  const eip = (...instances) => resource4("aws_eip.a", "provider.aws", ...instances);

  it.each([{ status: "tainted" }, { private: "AA==" }, { sensitive_attributes: [] }, { identity: { a: 1 } }])(
    "keeps an object's %j",
    (fields) => {
      expect(rewritten(eip(fields)).resources[0].instances).toEqual([{ schema_version: 0, ...fields }]);
    },
  );

  it("keeps a resource's unknown fields", () => {
    expect(rewritten({ ...eip(), future: [1] }).resources[0].future).toEqual([1]);
  });

  it("keeps all of an output, and the state's unknown fields", () => {
    const header = {
      outputs: { o: { value: "x", type: "string", sensitive: true, deprecated: "y" } },
      check_results: null,
    };
    expect(rewritten(eip(), header)).toMatchObject(header);
  });

  it("puts the current object before its deposed ones", () => {
    const { instances } = rewritten(eip({ deposed: "0000000b" }, {}, { deposed: "0000000a" })).resources[0];
    expect(instances.map(({ deposed }) => deposed)).toEqual([undefined, "0000000a", "0000000b"]);
  });
});
