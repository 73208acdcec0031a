import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatDate, formatWithUnit } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent, SyntheticMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import { Term } from "@/components/ui/term";
import { namerOf } from "@/lib/core/parameters";
import type { ListedRun } from "@/lib/site/queries/run-list";
import { VisibilityMark } from "./visibility-mark";

const MOST_TRACKS = 3;

export const CHOSEN_RUNS_FORM = "chosen-runs";

export function StatusMark({ status }: Pick<ListedRun, "status">): ReactNode {
  return status !== "ready" && <Badge tone={status === "failed" ? "bad" : "warn"}>{status}</Badge>;
}

function Headlines({ headlines }: Pick<ListedRun, "headlines">): ReactNode {
  if (headlines.length === 0) return <Absent reason="no figure to show" />;
  return (
    <ul className="flex flex-wrap gap-x-4">
      {headlines.slice(0, MOST_TRACKS).map(({ track, trackName, metric, value, trust, complete }) => (
        <li key={track} title={metric.name} className="text-muted">
          <span className="font-medium text-ink tabular-nums">{formatWithUnit(value, metric)}</span>{" "}
          {[trackName, !complete && "partial", trust !== "rescored" && trust].filter(Boolean).join(", ")}
        </li>
      ))}
      {headlines.length > MOST_TRACKS && <li className="text-muted">+{headlines.length - MOST_TRACKS} more</li>}
    </ul>
  );
}

export function RunList({ runs, mine }: { runs: readonly ListedRun[]; mine: boolean }): ReactNode {
  const nameOf = namerOf(runs);
  return (
    <TableCard label="Runs">
      <thead>
        <tr>
          <th className="w-0 pr-0!">
            <span className="sr-only">Choose</span>
          </th>
          <th>System</th>
          <th className="max-sm:hidden">Benchmark</th>
          <th className="whitespace-normal!">
            Figures, <Term name="rescored">rescored</Term> unless marked
          </th>
          <th>{mine ? "Status" : "Uploaded by"}</th>
          <th className="text-right">Uploaded</th>
          {mine && (
            <th>
              <span className="sr-only">Settings</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr key={run.id}>
            <td className="pr-0!">
              {run.currentId && (
                <input
                  type="checkbox"
                  name="runs"
                  value={run.id}
                  form={CHOSEN_RUNS_FORM}
                  aria-label={`Choose ${nameOf(run)}`}
                  className="block size-4 accent-accent"
                />
              )}
            </td>
            <th scope="row" className="min-w-40 sm:w-1/3">
              <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
                <Link href={paths.run(run.id)} className="link wrap-anywhere">
                  {nameOf(run)}
                </Link>
                {run.baseline && <Badge>baseline</Badge>}
                {run.synthetic && <SyntheticMark />}
                {!mine && run.supersededById && <VisibilityMark run={run} />}
              </div>
              {run.reasoner && <p className="font-normal text-muted text-xs wrap-anywhere">{run.reasoner}</p>}
            </th>
            <td className="whitespace-nowrap max-sm:hidden">
              {run.benchmark?.name ?? <Absent reason="no known benchmark" />}
            </td>
            <td className="min-w-40">
              <p className="sm:hidden">{run.benchmark?.name}</p>
              <Headlines headlines={run.headlines} />
            </td>
            <td className="min-w-28 wrap-anywhere sm:min-w-40">
              {mine ? (
                <div className="flex gap-1.5">
                  <StatusMark status={run.status} />
                  {(run.status === "ready" || run.benchmark) && <VisibilityMark run={run} />}
                </div>
              ) : (
                run.owner
              )}
            </td>
            <td className="whitespace-nowrap text-right text-muted">{formatDate(run.createdAt)}</td>
            {mine && (
              <td className="text-right">
                <Link href={paths.runPage(run.id, "settings")} className="link">
                  Settings
                </Link>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </TableCard>
  );
}
