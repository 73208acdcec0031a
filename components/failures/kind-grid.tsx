import type { ReactNode } from "react";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { Query } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import { Term } from "@/components/ui/term";
import { abilityName, abilityOrder, type Benchmark, trackName } from "@/lib/core/benchmarks";
import type { Counts, TrackCounts } from "@/lib/local/pack";
import type { Label } from "./kinds";

type Props = {
  benchmark: Benchmark;
  tracks: readonly TrackCounts[];
  by: "cause" | "miss";
  columns: readonly (Label & { id: string })[];
  hrefOf: (filter: Query) => string;
};

const MOST_ROWS = 100;
const SHADES = ["", "bg-accent/8", "bg-accent/16", "bg-accent/25", "bg-accent/35"];

/** Failures by ability, and by cause or miss. A cell's shade is the share of that ability's tasks that it holds. */
export function KindGrid({ benchmark, tracks, by, columns, hrefOf }: Props): ReactNode {
  const foundIn = ({ causes, misses }: Counts): Partial<Record<string, number>> => (by === "cause" ? causes : misses);
  const order = abilityOrder(benchmark);
  const rows = tracks
    .flatMap(({ track, abilities }) =>
      abilities
        .toSorted((a, b) => order(a.ability, b.ability))
        .map((counts) => ({
          track,
          ...counts,
          found: foundIn(counts),
          // As in the report, a task that an erratum took out, or that has no grade, is not counted.
          tasks: counts.total - (counts.statuses.missing ?? 0) - (counts.statuses.ungraded ?? 0),
        })),
    )
    .slice(0, MOST_ROWS);
  // A single row would only repeat the cards above it.
  if (rows.length < 2) return null;
  const largest = Math.max(
    ...rows.flatMap(({ found, tasks }) => Object.values(found).map((count = 0) => count / tasks)),
  );
  const cell = (count: number | undefined, filter: Query, label: string): ReactNode =>
    count ? (
      <Link
        href={hrefOf(filter)}
        aria-label={`${count} ${label}`}
        className="-mx-2 -my-2 block px-2 py-2 font-medium hover:underline"
      >
        {formatCount(count)}
      </Link>
    ) : (
      <span className="text-muted">0</span>
    );
  return (
    <TableCard label={by === "cause" ? "Causes by ability" : "Misses by ability"}>
      <thead>
        <tr>
          <th>Ability</th>
          <th className="text-right max-sm:hidden sm:w-28 xl:w-44">Tasks</th>
          <th className="text-right sm:w-28 xl:w-44">Failed</th>
          {columns.map(({ id, name, meaning }) => (
            <th key={id} className="text-right max-sm:whitespace-normal! sm:w-28 xl:w-44">
              <Term meaning={meaning} more={by === "cause" ? "/docs/diagnosis#causes" : "/docs/match#how-it-decides"}>
                {name}
              </Term>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ track, ability, tasks, statuses, found }) => {
          const name = ability ? abilityName(benchmark, ability) : trackName(benchmark, track);
          return (
            <tr key={`${track} ${ability}`}>
              <th scope="row" className="whitespace-nowrap">
                {name}{" "}
                {ability && tracks.length > 1 && (
                  <span className="font-normal text-muted text-xs max-sm:block">{trackName(benchmark, track)}</span>
                )}
              </th>
              <td className="text-right text-muted max-sm:hidden">{formatCount(tasks)}</td>
              <td className="text-right">
                {cell(statuses.failed, { track, ability, status: "failed" }, `failed in ${name}`)}
              </td>
              {columns.map((kind) => (
                <td
                  key={kind.id}
                  className={`text-right ${SHADES[Math.ceil((4 * (found[kind.id] ?? 0)) / tasks / largest)] ?? ""}`}
                >
                  {cell(found[kind.id], { track, ability, status: "failed", [by]: kind.id }, `${kind.name} in ${name}`)}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </TableCard>
  );
}
