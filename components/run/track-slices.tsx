import type { ReactNode } from "react";
import { countOf, formatCount, formatInterval, formatWithUnit } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent } from "@/components/ui/marks";
import type { Query } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import { type Benchmark, type Metric, sliceName, sliceValueName } from "@/lib/core/benchmarks";
import { ownValue } from "@/lib/core/boards";
import type { Figure, TrackReport } from "@/lib/core/bundle";
import { compareValues } from "@/lib/core/parameters";

type Props = {
  benchmark: Benchmark;
  metrics: readonly Metric[];
  report: TrackReport;
  /** The address of the failed tasks behind a figure. Absent where the viewer may not open tasks. */
  failuresOf?: (filter: Query) => string;
};

// An upload may give each task a slice or a value of its own, so both need a limit.
const MOST_SLICES = 20;
const MOST_VALUES = 100;

function SliceTable({ benchmark, metrics, report, failuresOf, slice }: Props & { slice: string }): ReactNode {
  const figuresOn = ({ id }: Metric): Record<string, Figure> | undefined =>
    ownValue(ownValue(report.metrics, id)?.slices, slice);
  const [main, ...others] = metrics.filter(figuresOn);
  if (!main) return null;
  const order = benchmark.slices.find(({ id }) => id === slice)?.values ?? [];
  const placeOf = (value: string): number => (order.includes(value) ? order.indexOf(value) : order.length);
  const rows = Object.entries(figuresOn(main) ?? {}).sort(([a], [b]) => placeOf(a) - placeOf(b) || compareValues(a, b));
  // One group that has every task would only repeat the track's figure.
  if (rows.every(([, { n }]) => n === ownValue(report.metrics, main.id)?.n)) return null;
  const name = sliceName(benchmark, slice);
  return (
    <details className="min-w-0 open:space-y-2 open:pb-2">
      <summary className="cursor-pointer py-0.5 wrap-anywhere">
        <span className="mr-2 font-medium">By {name.toLowerCase()}</span>{" "}
        <span className="text-muted">{summaryOf(benchmark, main, rows)}</span>
      </summary>
      <TableCard label={`${name} on ${report.track}`}>
        <thead>
          <tr>
            <th>{name}</th>
            <th className="text-right">{main.name}</th>
            <th>95% interval</th>
            {others.map((metric) => (
              <th key={metric.id} className="text-right">
                {metric.name}
              </th>
            ))}
            <th className="text-right">Tasks</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_VALUES).map(([value, figure]) => (
            <tr key={value}>
              <th scope="row" className="min-w-24 wrap-anywhere">
                {sliceValueName(benchmark, value)}
              </th>
              <td className="text-right">
                {failuresOf ? (
                  <Link href={failuresOf({ slice: `${slice}:${value}` })} className="link" title="See the failed tasks">
                    {formatWithUnit(figure.value, main)}
                  </Link>
                ) : (
                  formatWithUnit(figure.value, main)
                )}
              </td>
              <td className="whitespace-nowrap text-muted">{formatInterval(figure, main)}</td>
              {others.map((metric) => {
                const other = ownValue(figuresOn(metric), value);
                return (
                  <td key={metric.id} className="text-right" title={other && formatInterval(other, metric)}>
                    {other ? formatWithUnit(other.value, metric) : <Absent />}
                  </td>
                );
              })}
              <td className="text-right text-muted">{formatCount(figure.n)}</td>
            </tr>
          ))}
        </tbody>
      </TableCard>
      {rows.length > MOST_VALUES && (
        <p className="text-muted text-xs">The first {MOST_VALUES}. The tasks' CSV has them all.</p>
      )}
    </details>
  );
}

const MOST_IN_SUMMARY = 5;

/** What can be read without opening the table. */
function summaryOf(benchmark: Benchmark, metric: Metric, rows: readonly [string, Figure][]): string {
  if (rows.length <= MOST_IN_SUMMARY)
    return rows
      .map(([value, figure]) => `${sliceValueName(benchmark, value)}: ${formatWithUnit(figure.value, metric)}`)
      .join(" · ");
  const [least = 0, ...rest] = rows.map(([, { value }]) => value).sort((a, b) => a - b);
  return `${countOf(rows.length, "group")}, from ${formatWithUnit(least, metric)} to ${formatWithUnit(rest.at(-1) ?? least, metric)}`;
}

/** Every way in which a track's tasks are cut besides their abilities, whether or not the definition lists it. */
export function TrackSlices(props: Props): ReactNode {
  const metrics = props.metrics.filter(({ listed }) => listed);
  const slices = [
    ...new Set(metrics.flatMap(({ id }) => Object.keys(ownValue(props.report.metrics, id)?.slices ?? {}))),
  ];
  if (slices.length === 0) return null;
  return (
    <div className="space-y-1">
      {slices.slice(0, MOST_SLICES).map((slice) => (
        <SliceTable key={slice} {...props} metrics={metrics} slice={slice} />
      ))}
      {slices.length > MOST_SLICES && (
        <p className="text-muted text-xs">
          The first {MOST_SLICES} of {formatCount(slices.length)} slices.
        </p>
      )}
    </div>
  );
}
