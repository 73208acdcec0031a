import { memo, type ReactNode } from "react";
import { centreOf, Plot } from "./lane";

/** By position on the axis. A step without a value has none, and is not drawn as zero. */
export type Series = readonly ({ value: number; upper?: number | null } | undefined)[];
export type Range = readonly [low: number, high: number];

/** With more points than this, dots would run together. */
const MOST_DOTS = 80;

export function rangeOf(all: readonly Series[], ...including: number[]): Range {
  const values = all.flat().flatMap((point) => (point ? [point.value, point.upper ?? point.value] : []));
  return [...including, ...values].reduce<Range>(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );
}

type Props = { series: Series; range: Range; shape: "line" | "bars"; className: string; dashed?: boolean };

/** Drawn once: stepping moves only the cursor. */
export const Curve = memo(function Curve({ series, range: [low, high], shape, className, dashed }: Props): ReactNode {
  const y = (value: number): string => (high > low ? (100 * (high - value)) / (high - low) : 100).toFixed(1);
  const points = series.flatMap((point, at) => (point ? { ...point, x: centreOf(at, series.length) } : []));
  const line = points.map(({ x, value }) => `${x.toFixed(2)},${y(value)}`);
  const ceiling = points.map(({ x, value, upper }) => `${x.toFixed(2)},${y(Math.min(high, upper ?? value))}`).reverse();
  const width = Math.min(2.4, (series.length > MOST_DOTS ? 100 : 70) / series.length);
  const bar = ({ x, value }: (typeof points)[number]): string =>
    `M${(x - width / 2).toFixed(2)},${y(0)}V${y(value)}h${width.toFixed(3)}V${y(0)}z`;
  return (
    <Plot>
      {low <= 0 && <path d={`M0,${y(0)}H100`} className="stroke-line" />}
      {shape === "bars" ? (
        <path d={points.map(bar).join("")} className={className} fill="currentColor" />
      ) : (
        <g className={className} stroke="currentColor">
          {points.some(({ upper }) => upper) && (
            <polygon
              data-band
              points={[...line, ...ceiling].join(" ")}
              fill="currentColor"
              stroke="none"
              opacity={0.15}
            />
          )}
          <polyline
            points={line.join(" ")}
            strokeWidth={1.5}
            strokeDasharray={dashed && line.length <= MOST_DOTS ? "3 4" : undefined}
          />
          {line.length <= MOST_DOTS && <path d={line.map((point) => `M${point}h0`).join("")} strokeWidth={5} />}
        </g>
      )}
    </Plot>
  );
});
