"use client";

import type { ReactNode } from "react";
import { CartesianGrid, ReferenceLine, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import { formatInterval, formatWithUnit } from "@/components/ui/format";
import { Mark } from "./chart-frame";
import { AXIS, GRID, type Look } from "./palette";
import type { Axis, PlotSpec, Point, Series } from "./plot-spec";
import { PointLabels } from "./point-labels";

type Props = Pick<PlotSpec, "title" | "x" | "y"> & { series: (Series & { look: Look })[] };
type Drawn = Point & { series: string };

const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function tickOf({ categories, unit }: Axis, value: number): string {
  if (categories) return categories[value] ?? "";
  return unit === "percent" ? `${SHORT.format(value * 100)}%` : SHORT.format(value);
}

/** Ticks at 1, 2 and 5 times a power of ten, from the last below the values to the first above them. */
function logTicks(values: readonly number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const first = Math.floor(Math.log10(least)) - 1;
  const powers = Array.from({ length: Math.ceil(Math.log10(most)) - first + 2 }, (_, at) => 10 ** (first + at));
  const steps = powers.flatMap((power) => [power, 2 * power, 5 * power]);
  return steps.slice(
    steps.findLastIndex((step) => step < least),
    steps.findIndex((step) => step > most) + 1,
  );
}

/** Recharts would round a share's axis up to 120%. */
function shareTicks(values: readonly number[]): number[] {
  const [least, most] = [100 * Math.min(...values), 100 * Math.max(...values)];
  const step = [1, 2, 5, 10].find((size) => most - least <= 4 * size) ?? 20;
  const first = Math.min(Math.floor(least / step), 100 / step - 1);
  const count = Math.max(2, Math.ceil(most / step) - first + 1);
  return Array.from({ length: count }, (_, at) => ((first + at) * step) / 100);
}

const MOST_TICKS = 12;

/** A margin keeps the first and last marks off the axes. */
function scaleAround(ticks: readonly number[], log?: boolean): object {
  const [least = 0, most = 0] = [ticks[0], ticks.at(-1)];
  const margin = log ? (most / least) ** 0.05 : (most - least) / 20 || 1;
  const domain = log ? [least / margin, most * margin] : [least - margin, most + margin];
  return { scale: log ? "log" : "linear", ticks, domain };
}

function scaleOf({ categories, log, unit, whole, ticks: tried }: Axis, values: readonly number[]): object {
  if (tried?.length && tried.length <= MOST_TICKS) return scaleAround(tried, log);
  if (categories) return { ticks: categories.map((_, at) => at), domain: [-0.3, categories.length - 0.7] };
  const isShare = unit === "percent" && values.length > 0 && values.every((value) => value >= 0 && value <= 1);
  if (!log && !isShare) return { domain: ["auto", "auto"], niceTicks: "snap125" };
  const ticks = log ? logTicks(values) : shareTicks(whole ? [0, 1] : values);
  return { scale: log ? "log" : "linear", ticks, domain: [ticks[0], ticks.at(-1)] };
}

function Hint({ point, x, y }: { point?: Drawn; x: Axis; y: Axis }): ReactNode {
  if (!point) return null;
  const unit = { unit: y.unit ?? "number" };
  const { low = null, high = null } = point;
  return (
    <div className="card max-w-72 px-3 py-2 text-xs shadow-lg wrap-anywhere">
      <p className="font-semibold">{point.label ?? point.series}</p>
      <p>
        {y.label}: {formatWithUnit(point.y, unit)}
        {low !== null && ` (${formatInterval({ value: point.y, low, high }, unit)})`}
      </p>
      <p>
        {x.label}: {tickOf(x, point.x)}
      </p>
    </div>
  );
}

export function Plot({ title, x, y, series }: Props): ReactNode {
  const points = series.flatMap((one) => (one.guide ? [] : one.points));
  const drawn = series.flatMap(({ points, line, whiskers }) =>
    points.map((point) => (line && !whiskers ? { x: point.x, y: point.y } : point)),
  );
  const across = drawn.map((point) => point.x);
  const up = drawn.flatMap((point: Point) => [point.y, point.low ?? point.y, point.high ?? point.y]);
  const label = { fill: "var(--color-muted)", fontSize: 12 };
  return (
    <ScatterChart responsive title={title} width="100%" height="100%" margin={{ top: 8, right: 16, bottom: 16 }}>
      <CartesianGrid {...GRID} vertical={false} />
      <XAxis
        {...AXIS}
        {...scaleOf(x, across)}
        type="number"
        dataKey="x"
        tickFormatter={(value) => tickOf(x, value)}
        label={{ ...label, value: x.log ? `${x.label} (log scale)` : x.label, position: "insideBottom", offset: -10 }}
      />
      <YAxis
        {...AXIS}
        type="number"
        dataKey="y"
        {...scaleOf(y, up)}
        axisLine={false}
        tickLine={false}
        tickFormatter={(value) => tickOf(y, value)}
        label={{ ...label, value: y.label, angle: -90, position: "insideLeft", textAnchor: "middle" }}
      />
      <Tooltip
        cursor={false}
        isAnimationActive={false}
        content={({ payload }) => <Hint point={payload[0]?.payload} x={x} y={y} />}
      />
      {series.flatMap(({ points, line, whiskers, guide, look }) =>
        points.map(
          ({ x, low = null, high = null }, at) =>
            (!line || whiskers) &&
            !guide &&
            low !== null &&
            high !== null && (
              <ReferenceLine
                // biome-ignore lint/suspicious/noArrayIndexKey: two points may coincide
                key={`${look.colour} ${at}`}
                segment={[
                  { x, y: low },
                  { x, y: high },
                ]}
                ifOverflow="extendDomain"
                stroke={look.colour}
                strokeOpacity={0.35}
                strokeWidth={2}
              />
            ),
        ),
      )}
      {series.map(({ name, points, line, quoted, guide, look }, at) => (
        <Scatter
          // biome-ignore lint/suspicious/noArrayIndexKey: two runs may have one name
          key={at}
          data={points.map((point) => ({ ...point, series: name }))}
          isAnimationActive={false}
          line={(line || guide) && { stroke: look.colour, strokeWidth: 1.5, strokeDasharray: quoted ? "4 3" : "none" }}
          shape={({ cx = 0, cy = 0 }) => (guide ? <g /> : <Mark look={look} quoted={quoted} x={cx} y={cy} />)}
        />
      ))}
      <PointLabels points={points} />
    </ScatterChart>
  );
}
