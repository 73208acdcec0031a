import type { z } from "zod";
import type { PublishedFigure } from "../definition";

/** A published figure as it is written, before defaults are filled in. */
export type Quoted = z.input<typeof PublishedFigure>;

type Table = Pick<Quoted, "track" | "metric" | "source"> & Partial<Quoted>;
type Row = [heading: Pick<Quoted, "system"> & Partial<Quoted>, ...cells: (number | null)[]];

/** A printed table, cell by cell. Null, or a short row, is a cell that the source does not give. */
export function grid(table: Table, columns: Partial<Quoted>[], rows: Row[]): Quoted[] {
  return rows.flatMap(([heading, ...cells]) =>
    cells.flatMap((value, index) => (value === null ? [] : { ...table, ...columns[index], ...heading, value })),
  );
}

export const slices = (...names: string[]): Partial<Quoted>[] => names.map((slice) => ({ slice }));

/** The one column of a table about a whole track. */
export const WHOLE_TRACK: Partial<Quoted>[] = [{}];

/** Turns figures printed out of `top`, such as percentages, into fractions. */
export function outOf(top: number, figures: Quoted[]): Quoted[] {
  const share = (value: number): number => Number((value / top).toPrecision(12));
  return figures.map((figure) => ({ ...figure, value: share(figure.value) }));
}

/** Gives each figure the value that the `baseline` system has in the same column, with the same reasoner. */
export function against(baseline: string, figures: Quoted[]): Quoted[] {
  const column = ({ track, metric, slice, reasoner }: Quoted): string => [track, metric, slice, reasoner].join("\n");
  const values = new Map(figures.filter(({ system }) => system === baseline).map((one) => [column(one), one.value]));
  return figures.map((figure) =>
    figure.system === baseline ? figure : { ...figure, baselineValue: values.get(column(figure)) },
  );
}
