import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import type { Series } from "@/components/charts/plot-spec";
import { capital } from "@/components/explorer/wording";
import { poolRetention } from "@/lib/core/funnel";
import type { RetentionPoint } from "@/lib/local/pack";
import type { Noun } from "@/lib/site/explorer/noun";

const MOST_POINTS = 12;

type Props = { points: readonly RetentionPoint[]; noun: Noun; synthetic: boolean };

export function RetentionChart({ points, noun, synthetic }: Props): ReactNode {
  const pooled = poolRetention(points, MOST_POINTS);
  const held = pooled.flatMap(({ sessions, held }) => (held === null ? [] : { x: sessions, y: held }));
  const series: Series[] = [
    {
      name: "Tasks answered rightly",
      line: true,
      points: pooled.map(({ sessions, accuracy }) => ({ x: sessions, y: accuracy })),
    },
    ...(held.length ? [{ name: "Facts still in memory", line: true, points: held }] : []),
  ];
  return (
    <Chart
      title={synthetic ? "Retention (synthetic)" : "Retention"}
      caption="By how long before the question a needed fact was told. Neighbouring distances are pooled, so that each point rests on a like number of tasks."
      x={{ label: `${capital(noun)}s since told` }}
      y={{ label: "Share", unit: "percent", whole: true }}
      series={series}
    />
  );
}
