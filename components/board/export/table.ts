import { formatDate, formatInterval, formatSigned, formatValue, formatWithUnit } from "@/components/ui/format";
import type { Metric } from "@/lib/core/benchmarks";
import { boardFor, describeJudge, MATCH, type Row, rewardsBrevity, rowsOf } from "@/lib/core/boards";
import type { SiteBoard } from "@/lib/site/queries/board";
import { type Cell, columnsOf, type FigureColumn, formatRank, shownColumns, trustOfColumn } from "../columns";
import { coverageOf, headingOf, LENGTH_NOTE, marksOf, removedNote, rescoringNote } from "../row-text";

/** A board as lines of plain text, which each format has only to escape. */
export type TextTable = { caption: string; headings: string[]; numeric: boolean[]; rows: string[][]; notes: string[] };

function cellText(cell: Cell | null, { role, metric }: FigureColumn, showTrust: boolean): string {
  if (cell?.kind === "fact") return cell.text;
  if (!cell || !metric) return "–";
  if (cell.kind === "gain") {
    const { figure } = cell;
    return `${formatSigned(figure.value, metric)}${figure.lengthsDiffer ? "†" : ""} (${formatInterval(figure, metric, formatSigned)})`;
  }
  const interval = role === "main" ? ` (${formatInterval(cell.figure, metric)})` : "";
  return (
    formatValue(cell.figure.value, metric) +
    interval +
    (cell.caveat ? ` (${cell.caveat})` : "") +
    (showTrust ? ` ${cell.trust}` : "")
  );
}

function rankText({ ranking }: Row): string {
  return ranking ? formatRank(ranking.rank) + (ranking.lengthsDiffer ? "†" : "") : "–";
}

const unitOf = (metric?: Metric): string => (metric?.unit === "percent" ? "%" : "");

function notesOf(board: SiteBoard, rows: readonly Row[], texts: readonly string[][]): string[] {
  const floors = board.floors.map(
    ({ metric, judge, figure, contender }) =>
      `False-accept floor: ${describeJudge(judge)} gave ${formatWithUnit(figure.value, metric)} to answers that are wrong on purpose${contender.synthetic ? " (synthetic)" : ""}.`,
  );
  return [
    removedNote(board.snapshot?.removed ?? 0),
    rescoringNote(board.rescoring),
    "In brackets, 95% intervals over clusters. A rank is the range of places that paired tests allow.",
    board.metric.id === MATCH && `${board.metric.name}: ${board.metric.description}`,
    rewardsBrevity(board) && `${board.metric.name} rewards short answers: read it beside their length in words.`,
    texts.some((row) => row.some((text) => text.includes("†"))) && LENGTH_NOTE,
    rows.some(({ contender }) => contender.synthetic) &&
      "Synthetic runs are simulated or made up, and say nothing about any real system.",
    ...floors,
  ].flatMap((note) => note || []);
}

/** One table for each cohort. Runs that have no figure come last, in one of their own. */
export function textTables(board: SiteBoard, hide?: string): TextTable[] {
  const { benchmark, track, snapshot } = board;
  const ability = board.abilities.find(({ id }) => id === board.ability)?.name;
  const title = [`${benchmark.name}: ${track.name}`, ability].filter(Boolean).join(", ");
  const when = snapshot ? ` As it stood on ${formatDate(snapshot.takenAt)}.` : "";
  const rest =
    board.unscored.length || rowsOf(board).length === 0
      ? [{ label: "No figure", metric: board.metric, rows: board.unscored }]
      : [];
  const cohorts = board.cohorts.map((cohort) => ({ ...cohort, label: headingOf(cohort) }));
  return [...cohorts, ...rest].map(({ label, metric, rows }) => {
    const own = boardFor(board, { metric });
    const columns = shownColumns(columnsOf(own, rows), hide);
    const trusts = columns.map((column) => trustOfColumn(column, rows));
    const headings = columns.map((column, at) => {
      const notes = [unitOf(column.metric), trusts[at]].filter(Boolean).join(", ");
      return notes ? `${column.label} (${notes})` : column.label;
    });
    const texts = rows.map((row) => [
      rankText(row),
      row.name + (marksOf(row).length ? ` (${marksOf(row).join(", ")})` : ""),
      row.contender.reasoner ?? "–",
      ...columns.map((column, at) => cellText(column.cell(row), column, !trusts[at])),
      coverageOf(row, board.ability),
    ]);
    const reasons = new Set(
      rows.flatMap(({ name, unranked }) => (unranked ? `${name} has no rank. ${unranked.message}` : [])),
    );
    return {
      caption: `${title}, by ${metric.name}. ${label}.${when}`,
      headings: ["Rank", "System", "Reasoner", ...headings, "Tasks"],
      numeric: [false, false, false, ...columns.map(() => true), true],
      rows: texts,
      notes: [...notesOf(own, rows, texts), ...reasons],
    };
  });
}
