import { expect, it } from "vitest";
import { fieldAt, isArgument } from "../../../scripts/sweep/schema.js";
import { aws as subject } from "../../../scripts/sweep/providers/aws.js";
import { openRelease } from "../../../scripts/sweep/subjects.js";
import { aws } from "../../../src/providers/aws/index.js";

it("calls gone only what today's provider lacks, and names only what it has", async () => {
  const today = await openRelease(subject, subject.today, true);
  const { types } = today.schema;
  await today.stop();
  const field = (type, path) => fieldAt(types[type].fields, path.replaceAll(".*", ""));
  const takes = (type, path) => field(type, path) !== undefined && isArgument(field(type, path));
  const exists = (type, name, oldPath) => {
    const [first, ...rest] = name.split(".");
    if (first in types) return rest.length === 0 || takes(first, rest.join("."));
    return takes(type, name) || takes(type, oldPath.replace(/\w+$/, name));
  };

  const { advice, successors } = aws();
  const wrong = advice.flatMap(({ kind, types: names, path, replacement }) =>
    names
      .filter((type) => {
        const isRight = kind === "removed" ? !takes(type, path) : field(type, path) !== undefined;
        const hasReplacement =
          replacement === undefined ||
          (kind === "removed" ? exists(type, replacement, path) : field(type, replacement));
        return !isRight || !hasReplacement;
      })
      .map((type) => `${type}.${path}`),
  );
  expect(wrong).toEqual([]);
  expect(Object.keys(successors).filter((type) => type in types)).toEqual([]);
});
