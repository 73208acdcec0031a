"use client";

import { type ReactNode, useRef } from "react";
import { type Look, SHAPE_PATHS } from "./palette";
import type { Series } from "./plot-spec";
import { svgFileOf } from "./svg-file";

type LegendKey = Pick<Series, "name" | "line" | "quoted" | "guide"> & { look: Look };

type Props = { title: string; caption?: ReactNode; legend?: readonly LegendKey[]; children: ReactNode };

export function Mark({ look, quoted, x, y }: { look: Look; quoted?: boolean; x: number; y: number }): ReactNode {
  return (
    <path
      d={SHAPE_PATHS[look.shape]}
      transform={`translate(${x} ${y})`}
      fill={quoted ? "var(--color-surface)" : look.colour}
      stroke={look.colour}
      strokeWidth={quoted ? 1.5 : 0.5}
    />
  );
}

/** The card around any chart: its title, a legend, and a button that saves it as SVG. The child fills a box of fixed height. */
export function ChartFrame({ title, caption, legend = [], children }: Props): ReactNode {
  const frame = useRef<HTMLElement>(null);
  const save = (): void => {
    const file = frame.current && svgFileOf(frame.current, title);
    if (!file) return;
    const href = URL.createObjectURL(file);
    const download = `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.svg`;
    Object.assign(document.createElement("a"), { href, download }).click();
    URL.revokeObjectURL(href);
  };
  return (
    <figure ref={frame} className="card space-y-3 p-4">
      <figcaption className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1">
        <p className="font-semibold wrap-anywhere">{title}</p>
        <button type="button" className="button" onClick={save}>
          Save as SVG
        </button>
        {caption && <p className="col-span-2 max-w-3xl text-muted">{caption}</p>}
      </figcaption>
      <div data-plot className="h-80">
        {children}
      </div>
      <ul data-legend className="flex flex-wrap gap-x-5 gap-y-1 text-xs empty:hidden">
        {legend.map(({ name, look, line, quoted, guide }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two runs may have one name
          <li key={at} className="flex min-w-0 items-center gap-1.5 wrap-anywhere">
            <svg aria-hidden="true" width="26" height="12" className="shrink-0">
              {(line || guide) && (
                <path d="M0 6h26" stroke={look.colour} strokeWidth="1.5" strokeDasharray={quoted ? "4 3" : undefined} />
              )}
              {!guide && <Mark look={look} quoted={quoted} x={13} y={6} />}
            </svg>
            {name}
          </li>
        ))}
      </ul>
    </figure>
  );
}
