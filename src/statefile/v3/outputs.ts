import { finding, type Finding } from "../../diagnostics/finding.js";
import { composed, normalize, type Normalization } from "../../json/normalize.js";
import { asGoFloat, asPlainDecimal } from "../../json/numbers.js";
import { forEachEntry } from "../../json/entries.js";
import { formatPath } from "../../json/value.js";
import type { RootOutput } from "../../model/state.js";
import type { LegacyModule } from "./modules.js";
import { outputType } from "./output-type.js";

/** An output passes through a Go float, and then through Terraform's value system. */
const AS_TERRAFORM_WRITES: Normalization = {
  text: composed,
  number(number) {
    const float = asGoFloat(number);
    return float && asPlainDecimal(float.text);
  },
};

export function upgradeOutputs(root: LegacyModule, findings: Finding[]): Map<string, RootOutput> {
  const outputs = new Map<string, RootOutput>();
  for (const { position, module } of root.listings) {
    forEachEntry(module.outputs, (old, name) => {
      const value = normalize(old?.value ?? null, AS_TERRAFORM_WRITES);
      if (!old) findings.push(finding("null-entry", `output.${name}`, "output"));
      else if (outputs.has(name)) {
        const second = formatPath(["modules", position, "outputs", name]);
        findings.push(finding("duplicate-instance", `output.${name}`, "in an earlier root module", second));
      } else if (value === undefined) {
        const expected =
          "a value with no number past a 64-bit float, and no two keys that Unicode takes as equal";
        findings.push(finding("invalid-field", `output.${name}`, expected));
      } else {
        outputs.set(name, {
          value,
          type: outputType(value),
          sensitive: old.sensitive ?? false,
          unknownFields: undefined,
        });
      }
    });
  }
  return outputs;
}
