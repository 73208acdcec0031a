import type { Unit } from "@/components/ui/format";
import type { Look } from "./palette";

export type Point = { x: number; y: number; low?: number | null; high?: number | null; label?: string };

export type Series = {
  name: string;
  points: Point[];
  /** Joins the points, in the order given. */
  line?: boolean;
  /** Draws the intervals of a line too. Points that are not joined always have theirs. */
  whiskers?: boolean;
  /** Dashed and hollow: a quoted figure, not a measured one. */
  quoted?: boolean;
  /** A grey line with no marks, such as a diagonal or a front. */
  guide?: boolean;
  /** The next in the palette if absent. */
  look?: Look;
};

export type Axis = {
  label: string;
  /** A plain number if absent. */
  unit?: Unit["unit"];
  /** Names for the positions 0, 1, 2 and so on. */
  categories?: string[];
  log?: boolean;
  /** The values that were tried, in order. If they are few, they are the ticks. */
  ticks?: number[];
  /** A share's axis runs from 0 to 100%, so that noise between points does not look like a trend. */
  whole?: boolean;
};

/** Plain data, so that a server component can hand it to `Chart`. */
export type PlotSpec = { title: string; caption?: string; x: Axis; y: Axis; series: Series[] };
