import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import { meanOver, poolPoints } from "@/lib/core/funnel";
import type { SizePoint } from "@/lib/local/pack";

const MOST_POINTS = 10;

export function MemorySizeChart({
  points,
  synthetic,
}: {
  points: readonly SizePoint[];
  synthetic: boolean;
}): ReactNode {
  const pooled = poolPoints(points, MOST_POINTS).map((group) => ({
    x: Math.round(meanOver(group, "chars")),
    y: meanOver(group, "accuracy"),
  }));
  return (
    <Chart
      title={synthetic ? "Score by memory size (synthetic)" : "Score by memory size"}
      caption="By how much memory held when the question was asked. Larger memories often belong to other episodes, so a slope need not be their doing."
      x={{ label: "Characters in memory" }}
      y={{ label: "Share", unit: "percent", whole: true }}
      series={[{ name: "Tasks answered rightly", line: true, points: pooled }]}
    />
  );
}
