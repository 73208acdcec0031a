import type { ReactNode } from "react";
import { CAUSES, causesIn } from "@/components/run/outcome";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { Query } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import { Term } from "@/components/ui/term";
import { abilityName, type Benchmark, trackName } from "@/lib/core/benchmarks";
import type { CauseCounts } from "@/lib/core/bundle";
import type { TrackCounts } from "@/lib/local/pack";

type Props = {
  benchmark: Benchmark;
  tracks: readonly TrackCounts[];
  causes: CauseCounts;
  hrefOf: (filter: Query) => string;
};

const SHADES = ["", "bg-accent/8", "bg-accent/16", "bg-accent/25", "bg-accent/35"];

/** Causes by ability. A cell's shade is the share of that ability's tasks that it holds. */
export function CauseGrid({ benchmark, tracks, causes, hrefOf }: Props): ReactNode {
  const columns = causesIn(causes);
  const rows = tracks.flatMap(({ track, abilities }) =>
    abilities.map((counts) => ({ track, ...counts, tasks: counts.total - (counts.statuses.missing ?? 0) })),
  );
  const largest = Math.max(...rows.flatMap(({ causes, tasks }) => Object.values(causes).map((count) => count / tasks)));
  const cell = (count: number | undefined, filter: Query, label: string): ReactNode =>
    count ? (
      <Link
        href={hrefOf(filter)}
        aria-label={`${count} ${label}`}
        className="-mx-3 -my-2 block px-3 py-2 font-medium hover:underline"
      >
        {formatCount(count)}
      </Link>
    ) : (
      <span className="text-muted">0</span>
    );
  return (
    <TableCard label="Causes by ability">
      <thead>
        <tr>
          <th>Ability</th>
          <th className="text-right">Tasks</th>
          <th className="text-right">Failed</th>
          {columns.map((cause) => (
            <th key={cause} className="w-28 text-right">
              <Term meaning={CAUSES[cause].meaning}>{CAUSES[cause].name}</Term>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ track, ability, tasks, statuses, causes: found }) => {
          const name = ability ? abilityName(benchmark, ability) : trackName(benchmark, track);
          return (
            <tr key={`${track} ${ability}`}>
              <th scope="row" className="whitespace-nowrap">
                {name}{" "}
                {ability && tracks.length > 1 && (
                  <span className="font-normal text-muted text-xs">{trackName(benchmark, track)}</span>
                )}
              </th>
              <td className="text-right text-muted">{formatCount(tasks)}</td>
              <td className="text-right">
                {cell(statuses.failed, { track, ability, status: "failed" }, `failed in ${name}`)}
              </td>
              {columns.map((cause) => (
                <td
                  key={cause}
                  className={`text-right ${SHADES[Math.ceil((4 * (found[cause] ?? 0)) / tasks / largest)] ?? ""}`}
                >
                  {cell(found[cause], { track, ability, status: "failed", cause }, `${CAUSES[cause].name} in ${name}`)}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </TableCard>
  );
}
