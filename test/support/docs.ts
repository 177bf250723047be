import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./fixtures.js";

export const readDoc = (page) => readFileSync(join(ROOT, page), "utf8");

/** The code blocks of one language in a page, or in the section with this heading. There must be some. */
export function blocksOf(page, language, heading) {
  const sections = readDoc(page).split(/^#{2,3} /m);
  const text =
    heading === undefined
      ? sections.join("")
      : (sections.find((section) => section.startsWith(heading)) ?? "");
  const blocks = [...text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "gm"))].map(
    ([, code]) => code,
  );
  if (blocks.length === 0) throw new Error(`${page} has no ${language} block under ${heading}.`);
  return blocks;
}
