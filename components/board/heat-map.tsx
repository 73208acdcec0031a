import clsx from "clsx";
import type { ReactNode } from "react";
import { z } from "zod";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { SyntheticMark, TrustMark } from "@/components/ui/marks";
import { paths, type Query } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import { BoardQuery, bestFirst, type Row, rewardsBrevity } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import { namerOf } from "@/lib/core/parameters";
import type { SiteBoard } from "@/lib/site/queries/board";
import { nextOrder } from "./address";
import { FigureCell, RankCell, SystemCell, sharedBy } from "./cells";
import { FIRST_ROWS, HeadingNote, MOST_ROWS } from "./cohort-table";
import { cellValue, type FigureColumn, trustOfColumn } from "./columns";
import { type Block, blocksOf, linesOf, sortedLines, sortIdOf } from "./matrix";
import { LENGTH_NOTE } from "./row-text";

export const HeatMapView = BoardQuery.pick({ sort: true, order: true }).extend({ all: z.stringbool().optional() });

type Props = {
  label: string;
  boards: readonly SiteBoard[];
  /** An overview shows each track's abilities, and an ability board names each track's benchmark. */
  across: "tracks" | "benchmarks";
  view: z.infer<typeof HeatMapView>;
  hrefOf: (query: Query) => string;
};

const SHADES = ["", "bg-accent/6", "bg-accent/12", "bg-accent/19", "bg-accent/27"];
const STICKY = "pinned md:min-w-80";

/** Stronger is better, from the worst figure of the column to its best. */
function shaderOf({ rows }: Block, column: FigureColumn): (row: Row) => string | undefined {
  const direction = column.metric?.direction ?? "neither";
  const values = rows.flatMap((row) => cellValue(column.cell(row)) ?? []);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return (row) => {
    const value = cellValue(column.cell(row));
    if (value === null || direction === "neither" || most === least) return undefined;
    const merit = (direction === "higher" ? value - least : most - value) / (most - least);
    return SHADES[Math.round(merit * (SHADES.length - 1))];
  };
}

function BlockHeading({ block: { board, cohort }, across }: { block: Block } & Pick<Props, "across">): ReactNode {
  const { benchmark, track, ability } = board;
  const part = board.abilities.find(({ id }) => id === ability)?.name ?? track.name;
  return (
    <>
      <Link href={paths.board(benchmark.id, track.id, { ability })} className="link text-sm">
        {across === "tracks"
          ? part
          : `${benchmark.name}${benchmark.tracks.length > 1 && ability ? ` ${track.name}` : ""}: ${part}`}
      </Link>
      {cohort && <span className="block font-normal">{cohort}</span>}
    </>
  );
}

/** All that takes a walk through every run. The boards are spread, since each request has its own list of them. */
const layoutOf = memoized((across: Props["across"], ...boards: SiteBoard[]) => {
  const blocks = blocksOf(boards, across === "tracks");
  const lines = linesOf(blocks);
  const columns = blocks.flatMap((block) =>
    block.columns.map((column) => ({
      block,
      column,
      id: sortIdOf(block, column),
      trust: trustOfColumn(column, block.rows),
      shade: shaderOf(block, column),
    })),
  );
  return {
    blocks,
    lines,
    columns,
    nameOf: namerOf(lines.map(({ contender }) => contender)),
    shared: sharedBy(blocks.flatMap(({ rows }) => rows)),
    isMarked: blocks.some(({ rows }) => rows.some(({ ranking }) => ranking?.lengthsDiffer)),
  };
});

/** Systems by boards. Each board keeps its own columns, since unlike metrics are never averaged. */
export function HeatMap({ label, boards, across, view, hrefOf }: Props): ReactNode {
  const { blocks, columns, nameOf, shared, isMarked, ...layout } = layoutOf(across, ...boards);
  if (blocks.length === 0)
    return <p className="text-muted">No run here is complete. The boards list the partial ones.</p>;
  const lines = sortedLines(layout.lines, blocks, view.sort, view.order);
  const usual = columns[0]?.trust ?? null;
  const edge = ({ role }: FigureColumn): string => clsx("text-right", role === "main" && "border-l");
  const order = view.order ?? "desc";
  return (
    <div className="space-y-2">
      <TableCard label={label}>
        <thead>
          <tr>
            <th scope="col" rowSpan={2} className={STICKY}>
              <span className="flex flex-wrap items-baseline gap-x-2 gap-y-1 whitespace-normal pb-1 font-normal">
                {usual && <TrustMark trust={usual} />}
                {shared.synthetic && <SyntheticMark />}
                {shared.reasoner && <span className="wrap-anywhere">Reasoner: {shared.reasoner}</span>}
              </span>
              System
            </th>
            {blocks.map((block) => (
              <th
                key={block.id}
                scope="colgroup"
                colSpan={block.columns.length}
                className="min-w-32 whitespace-normal! border-l pb-0! pl-3! align-top!"
              >
                <BlockHeading block={block} across={across} />
              </th>
            ))}
          </tr>
          <tr>
            {columns.map(({ id, column, trust }) => {
              const best = bestFirst(column.metric?.direction);
              const href = hrefOf({ ...view, sort: id, order: nextOrder({ id: view.sort, order }, id, best) });
              return (
                <th
                  key={id}
                  scope="col"
                  className={edge(column)}
                  aria-sort={id === view.sort ? `${order}ending` : undefined}
                >
                  <Link href={href} scroll={false} className="block py-1 hover:text-ink">
                    {column.label}
                    {id === view.sort && <span aria-hidden="true">{order === "asc" ? " ↑" : " ↓"}</span>}
                  </Link>
                  <HeadingNote column={column} trust={trust} usual={usual} />
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {lines.slice(0, view.all ? MOST_ROWS : FIRST_ROWS).map(({ contender, rows }) => (
            <tr key={contender.run}>
              <th scope="row" className={STICKY}>
                <SystemCell contender={contender} name={nameOf(contender)} shared={shared} />
              </th>
              {columns.map(({ id, block, column, trust, shade }) => {
                const row = rows.get(block);
                return (
                  <td
                    key={id}
                    className={clsx(edge(column), row && shade(row), column.role === "main" && "font-semibold")}
                  >
                    {row && <FigureCell board={block.board} column={column} row={row} showTrust={!trust} />}
                    {row?.ranking && column.role === "main" && (
                      <span className="block whitespace-nowrap font-normal text-xs **:font-normal **:text-ink">
                        {contender.isPublic && "rank "}
                        <RankCell row={row} />
                      </span>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </TableCard>
      {!view.all && lines.length > FIRST_ROWS && (
        <Link href={hrefOf({ ...view, all: true })} scroll={false} className="button">
          Show {lines.length > MOST_ROWS ? `${MOST_ROWS} of` : "all"} {formatCount(lines.length)} systems
        </Link>
      )}
      <p className="text-muted text-xs">
        {view.all &&
          lines.length > MOST_ROWS &&
          `These are the first ${MOST_ROWS}. Each board can be searched for others. `}
        Complete runs only. The stronger the shade, the better, within one column.
        {blocks.some(({ board }) => rewardsBrevity(board)) &&
          " F1 rewards short answers, so read it beside their length."}
        {isMarked && ` ${LENGTH_NOTE}`}
      </p>
    </div>
  );
}
