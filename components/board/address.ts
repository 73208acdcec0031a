import { z } from "zod";
import { paths, type Query } from "@/components/ui/paths";
import { BoardQuery, type Measure, type Order } from "@/lib/core/boards";
import type { SiteBoard } from "@/lib/site/queries/board";

const Text = z.string().max(2000).optional();

/** The state of a board's page. */
export const BoardView = BoardQuery.extend({
  hide: Text,
  all: z.stringbool().optional(),
  chart: Text,
  cohort: z.coerce.number().int().min(0).optional(),
  overlay: z.stringbool().optional(),
  quoted: Text,
  quotedSort: Text,
  quotedOrder: BoardQuery.shape.order,
});
export type BoardView = z.infer<typeof BoardView>;

type Located = Pick<Measure, "benchmark" | "track">;

export const boardHref = ({ benchmark, track }: Located, view: BoardView, change: Query = {}): string =>
  paths.board(benchmark.id, track.id, { ...view, ...change });

/** A sort or a chart belongs to the metric and ability that it was chosen under. */
export const UNSORTED: Query = { sort: null, order: null, cohort: null, chart: null };

/** What a link from a board carries, so that it leads to the very figures that the board shows. */
export const scopeOf = ({ track, metric, ability, snapshot }: SiteBoard): Query => ({
  track: track.id,
  metric: metric.id,
  ability,
  at: snapshot?.id,
});

export const boardApiPath = ({ benchmark, track }: Located, leaf: string): string =>
  `/api/v1${paths.board(benchmark.id, track.id)}/${leaf}`;

/** The order that a click on a heading asks for: `first`, or the reverse of the current order if it is sorted by that already. */
export function nextOrder(current: { id?: string; order?: Order }, id: string, first: Order): Order {
  if (current.id !== id) return first;
  return (current.order ?? "desc") === "desc" ? "asc" : "desc";
}
