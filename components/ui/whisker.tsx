import type { ReactNode } from "react";
import type { Estimate } from "@/lib/core/bundle";
import type { Range } from "@/lib/core/stats";

type Props = {
  estimate: Estimate;
  /** The same for every mark of a column. */
  domain: Range;
  /** Where to draw a reference line, such as zero for a gain. */
  reference?: number;
  /** Its size and, as the text colour, its colour. */
  className?: string;
};

/** A value as a dot and its interval as a whisker. It only repeats digits that stand beside it. */
export function Whisker({
  estimate: { value, low, high },
  domain: [least, most],
  reference,
  className = "w-32 text-accent",
}: Props): ReactNode {
  const at = (point: number): string =>
    `${(100 * Math.min(1, Math.max(0, (point - least) / (most - least || 1)))).toFixed(2)}%`;
  return (
    <svg aria-hidden="true" height="14" className={`shrink-0 overflow-visible ${className}`}>
      <line x2="100%" y1="7" y2="7" className="stroke-line" />
      {reference !== undefined && <line x1={at(reference)} x2={at(reference)} y2="14" className="stroke-edge" />}
      {low !== null && high !== null && (
        <line
          x1={at(low)}
          x2={at(high)}
          y1="7"
          y2="7"
          stroke="currentColor"
          strokeWidth="3"
          strokeLinecap="round"
          opacity="0.4"
        />
      )}
      <circle cx={at(value)} cy="7" r="3.5" fill="currentColor" />
    </svg>
  );
}

/** From the lowest whisker to the highest. */
export function domainOf(estimates: readonly Estimate[]): Range {
  const ends = estimates.flatMap(({ value, low, high }) => [low ?? value, high ?? value]);
  return [Math.min(...ends), Math.max(...ends)];
}
