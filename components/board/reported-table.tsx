import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatCount, formatWithUnit } from "@/components/ui/format";
import { Absent } from "@/components/ui/marks";
import { TableCard } from "@/components/ui/table-card";
import type { Metric, PublishedFigure } from "@/lib/core/benchmarks";
import { sortedBy } from "@/lib/core/boards";

const ROLES = { authors: "the benchmark's authors", vendor: "its maker", rival: "a rival" } as const;

function ReportedRow({ figure, metric }: { figure: PublishedFigure; metric: Metric }): ReactNode {
  const { system, reasoner, value, n, judge, reportedBy, note, source, url, secondHand, group } = figure;
  return (
    <tr className="*:align-top">
      <th scope="row" className="pinned min-w-36">
        {system}
        <div className="font-normal text-muted text-xs">{reasoner ?? "Reasoner not stated"}</div>
      </th>
      <td className="whitespace-nowrap text-right">
        <span className={group === "superseded" ? "line-through" : "font-semibold"}>
          {formatWithUnit(value, metric)}
        </span>
        <div className="text-muted text-xs">
          {group === "superseded" ? "withdrawn" : metric.name}
          {n !== undefined && `, n = ${formatCount(n)}`}
        </div>
      </td>
      <td className="min-w-36">
        {reportedBy?.name ?? <Absent reason="not stated" />}
        <div className="text-muted text-xs">{reportedBy && ROLES[reportedBy.role]}</div>
      </td>
      <td className="whitespace-nowrap">{judge ?? <Absent reason="not stated" />}</td>
      <td className="min-w-80 text-xs">
        {note && <p>{note}</p>}
        <p className="text-muted wrap-anywhere">
          {url ? (
            <a href={url} rel="noreferrer" className="link">
              {source}
            </a>
          ) : (
            source
          )}{" "}
          {secondHand && <Badge>second-hand</Badge>}
        </p>
      </td>
    </tr>
  );
}

type Props = { figures: readonly PublishedFigure[]; metrics: readonly Metric[] };

/** Figures that many parties report, each under its own conditions. They go by system, so that those that disagree stand together. */
export function ReportedTable({ figures, metrics }: Props): ReactNode {
  return (
    <TableCard label="Published figures">
      <thead>
        <tr>
          <th className="pinned">System</th>
          <th className="text-right">Figure</th>
          <th>Reported by</th>
          <th>Judge</th>
          <th>Conditions and source</th>
        </tr>
      </thead>
      <tbody>
        {sortedBy(figures, ({ system }) => system, "asc").map((figure) => {
          const metric = metrics.find(({ id }) => id === figure.metric);
          return metric && <ReportedRow key={JSON.stringify(figure)} figure={figure} metric={metric} />;
        })}
      </tbody>
    </TableCard>
  );
}
