import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import { countOf, formatInterval, formatSigned, formatWithUnit } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { TableCard } from "@/components/ui/table-card";
import { Term } from "@/components/ui/term";
import type { Metric } from "@/lib/core/benchmarks";
import type { BestOfN } from "@/lib/core/entropy/best-of-n";

type Props = { rows: readonly BestOfN[]; metric: Metric; mark: string; choice: ReactNode };

const RULES = [
  ["lowestEntropy", "Lowest entropy"],
  ["random", "Random pick"],
  ["oracle", "Oracle"],
] as const;

export function BestOfNSection({ rows, metric, mark, choice }: Props): ReactNode {
  const series = RULES.map(([rule, name]) => ({
    name,
    line: true,
    points: rows.map(({ n, [rule]: { value, low, high } }) => ({ x: n - 1, y: value, low, high })),
  }));
  return (
    <Section
      title="Best of N"
      description={`Draw N of a task's trials and keep the one with the lowest entropy. The oracle keeps the best. Over ${countOf(rows[0]?.random.n ?? 0, "task")}.`}
      actions={choice}
    >
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <Chart
          title={`${metric.name} of the trial kept${mark}`}
          x={{ label: "Trials drawn, N", categories: rows.map(({ n }) => String(n)) }}
          y={{ label: metric.name, unit: metric.unit }}
          series={series}
        />
        <TableCard label="Best of N">
          <thead>
            <tr>
              <th className="text-right">N</th>
              {RULES.map(([rule, name]) => (
                <th key={rule} className="text-right">
                  {name}
                </th>
              ))}
              <th className="text-right">Over random</th>
              <th>
                <Term name="interval">95% interval</Term>
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.n}>
                <th scope="row" className="text-right">
                  {row.n}
                </th>
                {RULES.map(([rule]) => (
                  <td key={rule} className="text-right">
                    {formatWithUnit(row[rule].value, metric)}
                  </td>
                ))}
                <td className="text-right font-semibold">{formatSigned(row.gain.value, metric)}</td>
                <td className="whitespace-nowrap text-muted tabular-nums">
                  {row.n > 1 && formatInterval(row.gain, metric, formatSigned)}
                </td>
              </tr>
            ))}
          </tbody>
        </TableCard>
      </div>
    </Section>
  );
}
