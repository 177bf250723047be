import type { Rule } from "../rule.js";
import type { ProviderTables } from "../tables.js";
import { beyondRepair, warn } from "../verbs.js";

const PROTECTION = "github_branch_protection";
const OLD_PROTECTION = "github_branch_protection_v3";

/** Release 3.1.0 gave the type's name to a new resource on another API, and 4.3.0 brought the old one back as `_v3`. */
const FROM_THE_OLD_API: Pick<Rule, "types" | "since"> = { types: [PROTECTION], since: "4.3.0" };

export const github = (): ProviderTables => ({
  rules: [
    {
      id: "github-branch-protection",
      ...FROM_THE_OLD_API,
      schemaVersions: [0],
      when: ({ attributes }) => attributes.has("branch"),
      steps: [
        warn(
          "the type now has other arguments, and its upgrader needs the API",
          (spell) =>
            `Rewrite the block with repository_id and pattern, or keep it as it is under the type ${OLD_PROTECTION}, with ${spell("retypes", PROTECTION, OLD_PROTECTION)}`,
        ),
      ],
      summary: "warned that the type has been rewritten, and changed nothing",
      harm: "The plan fails on the old arguments, and can't be made offline",
    },
    {
      id: "github-branch-protection-v3",
      ...FROM_THE_OLD_API,
      retype: { type: OLD_PROTECTION },
      steps: [
        ({ attributes }) =>
          attributes.has("branch")
            ? undefined
            : beyondRepair(
                `the object has the id and arguments of the new API, which ${OLD_PROTECTION} can't read`,
                "Leave it under its old type, or import it",
              ),
      ],
      summary: "moved the object as it is to the type that kept its arguments",
      harm: "The object is destroyed and created again",
    },
  ],
});
