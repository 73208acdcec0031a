import {
  boardFor,
  type Contender,
  isComparable,
  type Order,
  type Row,
  rewardsBrevity,
  sortedBy,
} from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import type { SiteBoard } from "@/lib/site/queries/board";
import { cellValue, columnsOf, type FigureColumn, isLocked } from "./columns";

/** One cohort of one board. Its figures are compared with one another, and with no other block's. */
export type Block = { id: string; board: SiteBoard; cohort: string | null; columns: FigureColumn[]; rows: Row[] };

/** One system across the blocks, from as many of its runs as do not overlap. */
export type Line = { contender: Contender; rows: Map<Block, Row> };

const MOST_COHORTS = 3;

/** Only complete runs are set side by side, since a partial one has figures on other tasks. */
export function blocksOf(boards: readonly SiteBoard[], withAbilities: boolean): Block[] {
  return boards.flatMap((board) => {
    const cohorts = board.cohorts
      .map((cohort) => ({ label: cohort.label, own: boardFor(board, cohort), rows: cohort.rows.filter(isComparable) }))
      .filter(({ rows }) => rows.length);
    return cohorts.slice(0, MOST_COHORTS).map(({ label, own, rows }, at) => ({
      id: [board.benchmark.id, board.track.id, board.ability, at].join("/"),
      cohort: cohorts.length > 1 || own.metric !== board.metric || rows.some(({ ranking }) => !ranking) ? label : null,
      columns: columnsOf(own, rows).filter(
        (column) => isLocked(column) || (withAbilities && column.role === "ability"),
      ),
      board: own,
      rows,
    }));
  });
}

export function linesOf(blocks: readonly Block[]): Line[] {
  const byRun = new Map<string, Line>();
  for (const block of blocks) {
    for (const row of block.rows) {
      const line = byRun.get(row.contender.run) ?? { contender: row.contender, rows: new Map() };
      byRun.set(row.contender.run, line);
      line.rows.set(block, row);
    }
  }
  const bySystem = new Map<string, Line[]>();
  for (const line of byRun.values()) {
    const { system, reasoner, ownerId, synthetic, isPublic, baseline, parameters } = line.contender;
    const identity = JSON.stringify([
      system,
      reasoner,
      ownerId,
      synthetic,
      isPublic,
      baseline,
      Object.entries(parameters).sort(),
    ]);
    const namesakes = bySystem.get(identity) ?? [];
    const host = namesakes.find(({ rows }) => ![...line.rows.keys()].some((block) => rows.has(block)));
    if (host) host.rows = new Map([...host.rows, ...line.rows]);
    else bySystem.set(identity, [...namesakes, line]);
  }
  return [...bySystem.values()].flat();
}

export const sortIdOf = (block: Block, column: FigureColumn): string => `${block.id}/${column.id}`;

/** As asked, or else in the order of the boards. F1 sets no order, since that would put the tersest first. */
export const sortedLines = memoized(
  (lines: readonly Line[], blocks: readonly Block[], sort?: string, order: Order = "desc"): Line[] => {
    for (const block of blocks) {
      const column = block.columns.find((one) => sortIdOf(block, one) === sort);
      if (!column) continue;
      const figureOf = ({ rows }: Line): number | null => {
        const row = rows.get(block);
        return row ? cellValue(column.cell(row)) : null;
      };
      return sortedBy(lines, figureOf, order);
    }
    const byName = blocks[0] && rewardsBrevity(blocks[0].board);
    return byName ? sortedBy(lines, ({ contender }) => contender.system, "asc") : [...lines];
  },
);
