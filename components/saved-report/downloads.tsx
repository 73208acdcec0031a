import type { ReactNode } from "react";
import { paths, type Query } from "@/components/ui/paths";

type Props = { runs: readonly string[]; query?: Query };

const USUAL = "One HTML file that opens with no server, with the figures and a few failures with their traces";

/** The first run is the reference. `holds` says what the file will have, where that is not the usual. */
export function SaveReport({ runs, query, holds = USUAL }: Props & { holds?: string }): ReactNode {
  return (
    <a href={paths.savedReport(runs, query)} title={holds} className="button">
      Save report
    </a>
  );
}

export function TasksCsv({ runs, query }: Props): ReactNode {
  return (
    <a href={paths.tasksCsv(runs, query)} title="A row for each run, task and trial" className="button">
      Tasks as CSV
    </a>
  );
}
