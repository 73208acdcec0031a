import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount, formatInterval, formatWithUnit } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent, TrustMark } from "@/components/ui/marks";
import type { Query } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import { Term } from "@/components/ui/term";
import { Whisker } from "@/components/ui/whisker";
import { abilityName, abilityOrder, type Benchmark, type Metric } from "@/lib/core/benchmarks";
import { MATCH } from "@/lib/core/boards";
import type { Figure, TrackReport, Trust } from "@/lib/core/bundle";
import { MOST_SHOWN } from "./not-shown";

type Props = {
  benchmark: Benchmark;
  metrics: readonly Metric[];
  report: TrackReport;
  /** Names the table, where several runs have one for the same track. */
  label?: string;
  /** The address of the failed tasks behind a figure. Absent where the viewer may not open tasks. */
  failuresOf?: (filter: Query) => string;
};

type Line = { key: string; label: ReactNode; metric: Metric; figure: Figure; trust?: Trust; filter: Query };

/** Each metric, with the abilities of the headline beneath it. */
function linesOf({ benchmark, metrics, report }: Props): Line[] {
  const shown = metrics.filter(({ id, listed }) => listed && id in report.metrics);
  const order = abilityOrder(benchmark);
  return shown.flatMap((metric, position): Line[] => {
    const figure = report.metrics[metric.id];
    if (!figure) return [];
    const label = metric.description ? (
      <Term key={metric.id} meaning={metric.description} more={metric.id === MATCH ? "/docs/match" : undefined}>
        {metric.name}
      </Term>
    ) : (
      metric.name
    );
    const abilities = Object.entries(figure.abilities).sort(([a], [b]) => order(a, b));
    // A lone ability would repeat the metric's line, unless a hidden key withholds the others.
    const isSplit = abilities.length > 1 || abilities.some(([, { n }]) => n < figure.n);
    return [
      { key: metric.id, label, metric, figure, trust: figure.trust, filter: {} },
      ...(position === 0 && isSplit ? abilities.slice(0, MOST_SHOWN) : []).map(([ability, part]) => ({
        key: `${metric.id} ${ability}`,
        label: abilityName(benchmark, ability),
        metric,
        figure: part,
        filter: { ability },
      })),
    ];
  });
}

export function TrackFigures(props: Props): ReactNode {
  const lines = linesOf(props);
  if (lines.length === 0) return null;
  const usual = lines[0]?.trust;
  return (
    <TableCard label={props.label ?? `Figures of ${props.report.track}`}>
      <thead>
        <tr>
          <th className="sm:w-60">Metric {usual && <TrustMark trust={usual} />}</th>
          <th className="w-20 text-right">Value</th>
          <th>
            <Term name="interval">95% interval</Term>
          </th>
          <th className="w-20 text-right max-sm:hidden">Tasks</th>
        </tr>
      </thead>
      <tbody>
        {lines.map(({ key, label, metric, figure, trust, filter }) => {
          const value = formatWithUnit(figure.value, metric);
          return (
            <tr key={key}>
              <th scope="row" className={clsx("sm:whitespace-nowrap", !trust && "pl-8 font-normal text-muted")}>
                {label} {trust && trust !== usual && <TrustMark trust={trust} />}
              </th>
              <td className={clsx("text-right", trust && "font-semibold")}>
                {props.failuresOf ? (
                  <Link href={props.failuresOf(filter)} className="link" title="See the failed tasks">
                    {value}
                  </Link>
                ) : (
                  value
                )}
              </td>
              <td>
                <div className="flex items-center gap-4">
                  <span className="shrink-0 sm:w-28 whitespace-nowrap text-muted tabular-nums">
                    {figure.low === null ? (
                      <Absent reason="too few episodes for an interval" />
                    ) : (
                      formatInterval(figure, metric)
                    )}
                  </span>
                  {metric.range && (
                    <Whisker
                      estimate={figure}
                      domain={metric.range}
                      className="w-24 flex-1 text-accent max-sm:hidden"
                    />
                  )}
                </div>
              </td>
              <td className="text-right text-muted max-sm:hidden">{formatCount(figure.n)}</td>
            </tr>
          );
        })}
      </tbody>
    </TableCard>
  );
}
