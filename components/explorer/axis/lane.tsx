import clsx from "clsx";
import { createContext, type ReactNode, use } from "react";

/** Where the middle of a step's column is, in percent of the axis. */
export const centreOf = (position: number, count: number): number => (100 * (position + 0.5)) / count;

export const LANE = "grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 px-4 md:grid-cols-[12rem_minmax(0,1fr)_12.5rem]";

export const CursorContext = createContext({ position: 0, count: 1 });

function Cursor(): ReactNode {
  const { position, count } = use(CursorContext);
  const style = { left: `${centreOf(position, count)}%`, width: `${100 / count}%` };
  return <div className="absolute inset-y-0 min-w-0.5 max-w-12 -translate-x-1/2 bg-accent/12" style={style} />;
}

type Props = { label: ReactNode; reading?: ReactNode; height: string; children: ReactNode };

/** One row of the shared axis: its name, its plot with the cursor, and its value at the cursor. */
export function Lane({ label, reading, height, children }: Props): ReactNode {
  return (
    <div className={clsx(LANE, "items-center text-xs")}>
      <div className="flex min-w-0 items-center gap-1.5 font-medium text-muted max-md:pt-1.5">{label}</div>
      <div data-plot className={clsx("relative cursor-col-resize max-md:order-last max-md:col-span-2", height)}>
        <Cursor />
        {/* A layer of its own, so that a move of the cursor draws no curve again. */}
        <div className="absolute inset-0 will-change-transform">{children}</div>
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
