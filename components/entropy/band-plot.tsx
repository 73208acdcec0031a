"use client";

import type { ReactNode } from "react";
import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import { Mark } from "@/components/charts/chart-frame";
import { AXIS, GRID, type Look } from "@/components/charts/palette";
import { formatInterval } from "@/components/ui/format";
import type { CurvePoint } from "@/lib/core/entropy/analysis";
import { formatNats, NUMBER } from "./nats";

/** All bands have their points at the same shares. */
export type Band = { name: string; look: Look; points: CurvePoint[] };

const LABEL = { fill: "var(--color-muted)", fontSize: 12 };
const MARK_EVERY = 5;
const percent = (share: number): string => `${Math.round(share * 100)}%`;

function Hint({ bands, at }: { bands: readonly Band[]; at: number }): ReactNode {
  return (
    <div className="card px-3 py-2 text-xs shadow-lg">
      <p className="font-semibold">{percent(bands[0]?.points[at]?.share ?? 0)} of the way</p>
      {bands.map(({ name, points: { [at]: point } }) => (
        <p key={name}>
          {name}: {point && `${formatNats(point.value)} (${formatInterval(point, NUMBER)})`}
        </p>
      ))}
    </div>
  );
}

export function BandPlot({ title, bands }: { title: string; bands: readonly Band[] }): ReactNode {
  const data = (bands[0]?.points ?? []).map(({ share }, at) => ({
    share,
    at,
    means: bands.map(({ points }) => points[at]?.value),
    ranges: bands.map(({ points: { [at]: point } }) => (point?.low === null ? null : [point?.low, point?.high])),
  }));
  return (
    <ComposedChart
      responsive
      title={title}
      data={data}
      width="100%"
      height="100%"
      margin={{ top: 8, right: 16, bottom: 16 }}
    >
      <CartesianGrid {...GRID} vertical={false} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="share"
        ticks={[0, 0.25, 0.5, 0.75, 1]}
        tickFormatter={percent}
        label={{ ...LABEL, value: "From the first probe to the question", position: "insideBottom", offset: -10 }}
      />
      <YAxis
        {...AXIS}
        domain={["auto", "auto"]}
        niceTicks="snap125"
        axisLine={false}
        tickLine={false}
        label={{ ...LABEL, value: "Belief entropy (nats)", angle: -90, position: "insideLeft", textAnchor: "middle" }}
      />
      <Tooltip
        cursor={{ stroke: AXIS.stroke }}
        isAnimationActive={false}
        content={({ payload }) => payload[0] && <Hint bands={bands} at={payload[0].payload.at} />}
      />
      {bands.map(({ name, look }, band) => (
        <Area
          key={name}
          dataKey={`ranges.${band}`}
          fill={look.colour}
          fillOpacity={0.15}
          stroke="none"
          activeDot={false}
          isAnimationActive={false}
        />
      ))}
      {bands.map(({ name, look }, band) => (
        <Line
          key={name}
          dataKey={`means.${band}`}
          stroke={look.colour}
          strokeWidth={2}
          dot={({ cx = 0, cy = 0, index }) =>
            index % MARK_EVERY === 0 && <Mark key={index} look={look} x={cx} y={cy} />
          }
          isAnimationActive={false}
        />
      ))}
    </ComposedChart>
  );
}
