"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";
import { ChartFrame } from "./chart-frame";
import { type Look, lookOf } from "./palette";
import type { PlotSpec } from "./plot-spec";

const Plot = dynamic(() => import("./plot").then((loaded) => loaded.Plot), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

const GUIDE: Look = { colour: "var(--color-edge)", shape: "circle" };

/** Lines or points from plain data, drawn once the page has arrived. */
export function Chart({ title, caption, x, y, series }: PlotSpec): ReactNode {
  const marked = series.filter(({ guide }) => !guide);
  const styled = series.map((one) => ({ ...one, look: one.look ?? (one.guide ? GUIDE : lookOf(marked.indexOf(one))) }));
  const repeatsAxis = series.length === 1 && series[0]?.name === y.label;
  return (
    <ChartFrame title={title} caption={caption} legend={repeatsAxis ? [] : styled}>
      <Plot title={title} x={x} y={y} series={styled} />
    </ChartFrame>
  );
}
