import { CODES } from "../diagnostics/codes.js";
import { hasErrors } from "../diagnostics/finding.js";
import type { FileReport, FileStatus, Report } from "../run/results.js";
import type { StateSummary } from "../upgrade/result.js";
import { distinct } from "../util/collections.js";
import { counted, printable } from "../util/text.js";
import type { Colour } from "./style.js";
import type { View } from "./view.js";
import { labelled } from "./wrap.js";

// What became of each state and of the run, and what to do next.

const COLOURS: Readonly<Record<FileStatus, Colour>> = {
  upgraded: "green",
  restored: "green",
  outdated: "yellow",
  current: "green",
  skipped: "cyan",
  failed: "red",
};

export function formatStatus(file: FileReport, { style, columns }: View): string[] {
  const { path, status, before, after, backup } = file;
  const details = [
    ...(status === "failed"
      ? [describeFailure(file)]
      : before && after
        ? [describeChange(before, after)]
        : []),
    ...(backup ? [`backup ${printable(backup)}`] : []),
  ];
  const label = status.padEnd(8);
  return labelled(
    label,
    style(COLOURS[status], label),
    ` ${printable(path)}${details.length > 0 ? ` (${details.join(", ")})` : ""}`,
    columns,
  );
}

function describeFailure({ diagnostics }: FileReport): string {
  const [first, ...others] = distinct(
    diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code),
  );
  if (first === undefined) return "see the errors of the run";
  const meaning = CODES[first].meaning.replace(/\[(.*?)\]\(.*?\)/g, "$1");
  return `${first}: ${meaning}${others.length > 0 ? `; also ${others.join(", ")}` : ""}`;
}

export function describeChange(before: StateSummary, after: StateSummary): string {
  const formats = distinct([before.format, after.format]).join(" to ");
  const earlier = before.objects === after.objects ? "" : `${String(before.objects)} to `;
  return `format ${formats}, ${earlier}${counted(after.objects, "object")}`;
}

export function describeTotals({ files }: Report): string {
  const totals = Object.keys(COLOURS).flatMap((status) => {
    const count = files.filter((file) => file.status === status).length;
    return count > 0 ? `${String(count)} ${status}` : [];
  });
  return `${counted(files.length, "file")}${totals.length > 0 ? `: ${totals.join(", ")}` : ""}`;
}

/** Nothing, if nothing is left to do. */
export function describeNextStep(
  { files, diagnostics }: Report,
  { target, verify }: View,
): string | undefined {
  const any = (wanted: FileStatus): boolean => files.some(({ status }) => status === wanted);
  if (any("failed") || hasErrors(diagnostics)) {
    return "deal with the errors above, and run the command again.";
  }
  if (any("restored")) {
    return "with the old Terraform and configuration, run `terraform init -reconfigure` and `plan`.";
  }
  if (any("outdated")) {
    if (target === "1.x" && !verify) {
      return "edit the configuration (see --report markdown), then add --verify.";
    }
    const isPiped = files.every(({ path }) => path === "-");
    return `run the same command ${isPiped ? "without" : "with --write in place of"} --check.`;
  }
  if (!any("upgraded")) return undefined;
  return target === "1.x"
    ? "run `terraform init -reconfigure` and `plan`, then `apply -refresh-only`."
    : "use Terraform 0.12, or add --target 1.x for today's Terraform.";
}
