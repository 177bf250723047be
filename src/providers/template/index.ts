import type { ProviderTables } from "../tables.js";
import { warn } from "../verbs.js";

const CAUSE = "it needs the archived template provider, which has no build for Apple silicon";
const FORGET = "then take it out with `terraform state rm`";

export const template = (): ProviderTables => ({
  rules: [
    {
      id: "template-managed",
      types: ["template_file", "template_cloudinit_config"],
      since: "0.0.0",
      steps: [
        warn(
          CAUSE,
          `It stands for no real object. Use templatefile() or the data source cloudinit_config instead, ${FORGET}`,
        ),
      ],
      summary: "warned of the archived provider, and changed nothing",
      harm: "`terraform init` fails on Apple silicon, with no hint of the way out",
    },
    {
      id: "template-dir",
      types: ["template_dir"],
      since: "0.0.0",
      steps: [warn(CAUSE, `Write its files with local_file and templatefile() instead, ${FORGET}`)],
      summary: "warned of the archived provider, and changed nothing",
      harm: "`terraform init` fails on Apple silicon, with no hint of the way out",
    },
  ],
});
