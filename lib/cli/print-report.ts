import type { Report } from "@/lib/core/bundle";
import { namerOfListed } from "@/lib/core/parameters";
import { printLines } from "./output";
import { reportText } from "./report-text";

/** Exit 1 tells a script that some run of the upload has an error finding. */
export function setExitCode(report: Report): void {
  const findings = [report, ...(report.others ?? [])].flatMap((run) => run.findings);
  if (findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
}

export async function printReport<Printed extends Report>(report: Printed, json = false): Promise<void> {
  setExitCode(report);
  const runs = [report, ...(report.others ?? [])];
  const nameOf = namerOfListed(runs);
  await printLines(json ? [JSON.stringify(report, null, 2)] : runs.map((run) => reportText(run, nameOf(run))));
}
