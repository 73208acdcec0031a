"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { ChartFrame } from "@/components/charts/chart-frame";
import { countOf } from "@/components/ui/format";
import { Skeleton } from "@/components/ui/skeleton";
import type { EntropyAnalysis } from "@/lib/core/entropy/analysis";
import type { Band } from "./band-plot";

const BandPlot = dynamic(() => import("./band-plot").then((loaded) => loaded.BandPlot), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

export function CurvesChart({ title, passed, failed }: EntropyAnalysis["curves"] & { title: string }): ReactNode {
  const both: Band[] = [
    { name: "Passed", points: passed, look: { colour: "var(--color-good)", shape: "circle" } },
    { name: "Failed", points: failed, look: { colour: "var(--color-bad)", shape: "triangle" } },
  ];
  const bands = both.filter(({ points }) => points.length);
  const legend = bands.map(({ name, look, points }) => ({
    name: `${name} (${countOf(points[0]?.n ?? 0, "answer")})`,
    look,
    line: true,
  }));
  return (
    <ChartFrame
      title={title}
      caption="The mean, with its 95% band. Each curve ends at its task's question."
      legend={legend}
    >
      <BandPlot title={title} bands={bands} />
    </ChartFrame>
  );
}
