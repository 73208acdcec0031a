import clsx from "clsx";
import type { ReactNode } from "react";

/** Where the middle of a step's column is, in percent of the axis. */
export const centreOf = (position: number, count: number): number => (100 * (position + 0.5)) / count;

export const LANE = "grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 px-4 md:grid-cols-[11rem_minmax(0,1fr)_12rem]";

type Props = { label: ReactNode; reading?: ReactNode; height: string; children: ReactNode };

/** One row of the shared axis: its name, its plot with the cursor, and its value at the cursor. */
export function Lane({ label, reading, height, children }: Props): ReactNode {
  return (
    <div className={clsx(LANE, "items-center text-xs")}>
      <div className="flex min-w-0 items-center gap-1.5 font-medium text-muted max-md:pt-1.5">{label}</div>
      <div data-plot className={clsx("relative cursor-col-resize max-md:order-last max-md:col-span-2", height)}>
        <div className="absolute inset-y-0 left-(--cursor) w-(--column) min-w-0.5 -translate-x-1/2 bg-accent/12" />
        {children}
      </div>
      <div className="min-w-0 text-muted tabular-nums max-md:pt-1.5 max-md:text-right">{reading}</div>
    </div>
  );
}

export function Value({ children }: { children: ReactNode }): ReactNode {
  return <strong className="font-semibold text-ink">{children}</strong>;
}

/** A plot whose x and y both run from 0 to 100, stretched over its lane. */
export function Plot({ children }: { children: ReactNode }): ReactNode {
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      className="absolute top-1.5 h-[calc(100%-0.75rem)] w-full overflow-visible **:[vector-effect:non-scaling-stroke]"
      fill="none"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      {children}
    </svg>
  );
}

/** A sign on the axis. `at` is in percent. */
export function Sign({ at, className, children }: { at: number; className: string; children?: ReactNode }): ReactNode {
  return (
    <span
      aria-hidden="true"
      className={clsx("absolute flex -translate-x-1/2 items-center justify-center leading-none", className)}
      style={{ left: `${at}%` }}
    >
      {children}
    </span>
  );
}
