import { countOf, formatSigned, formatWithUnit } from "@/components/ui/format";
import type { Metric } from "@/lib/core/benchmarks";
import {
  BASELINE_NAMES,
  figureOf,
  type Gain,
  hasImplausibleVerdicts,
  isPartial,
  judgeOf,
  leniencyOf,
  MATCH,
  type Measure,
  type Row,
  rewardsBrevity,
  UPLOADED_JUDGE,
  wordsOf,
} from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import { Baseline, type Figure, type Trust } from "@/lib/core/bundle";
import { numberIn, valueIn } from "@/lib/core/parameters";
import type { Rank } from "@/lib/core/stats";
import type { SiteBoard } from "@/lib/site/queries/board";
import { boardParameters, parameterColumnId } from "./parameter-columns";

export type Cell =
  | { kind: "figure"; figure: Figure; trust: Trust; caveat: string | null }
  | { kind: "gain"; figure: Gain }
  | { kind: "fact"; value: number | null; text: string };

/** A column of figures. The page, the heat maps and every export are drawn from these. */
export type FigureColumn = {
  /** Also its name in `sort` and `hide`. */
  id: string;
  /** A companion stands beside the main figure because that misleads without it, and cannot be hidden. */
  role: "main" | "companion" | "gain" | "ability" | "other" | "parameter";
  label: string;
  /** The second line of the heading, in a column that has no metric. */
  note?: string;
  meaning?: string;
  metric?: Metric;
  ability?: string;
  cell(row: Row): Cell | null;
};

export const formatRank = ({ best, worst }: Rank): string => (best === worst ? `${best}` : `${best}–${worst}`);

export const cellValue = (cell: Cell | null): number | null =>
  cell && (cell.kind === "fact" ? cell.value : cell.figure.value);

export const isLocked = ({ role }: FigureColumn): boolean => role === "main" || role === "companion";

/** What must be said beside a figure that stands next to the row's main one, and is not over the same tasks or not to be believed. */
function caveatOf({ contender, ...row }: Row, measure: Measure, figure: Figure): string | null {
  if (measure.metric === row.metric) return null;
  const main = figureOf(contender, row.metric.id, measure.ability);
  const caveats = [
    figure.n !== main?.n && isPartial(contender, measure.metric.id) && countOf(figure.n, "task"),
    hasImplausibleVerdicts(contender, measure) && "implausible",
  ];
  return caveats.filter(Boolean).join(", ") || null;
}

function figureColumn(role: FigureColumn["role"], measure: Measure): FigureColumn {
  const { metric, ability } = measure;
  // Outside its own board, a column of verdicts is not split by judge.
  const label = metric.id === UPLOADED_JUDGE && role !== "main" ? "Own judge" : metric.name;
  return {
    id: `metric.${metric.id}`,
    role,
    label,
    meaning: metric.description,
    metric,
    ability,
    cell: (row) => {
      const { contender } = row;
      const [figure, trust] = [figureOf(contender, metric.id, ability), contender.report.metrics[metric.id]?.trust];
      return figure && trust ? { kind: "figure", figure, trust, caveat: caveatOf(row, measure, figure) } : null;
    },
  };
}

const fact = (value: number | null | undefined, format: (value: number) => string): Cell | null =>
  value === null || value === undefined ? null : { kind: "fact", value, text: format(value) };

const words = (ability: string | undefined): FigureColumn => ({
  id: "words",
  role: "companion",
  label: "Words",
  note: "an answer",
  meaning: "The mean length of an answer. Shorter answers get a higher F1, whatever the memory held.",
  cell: ({ contender }) => fact(wordsOf(contender.report, ability), (count) => count.toFixed(1)),
});

const leniency = (role: FigureColumn["role"], ability: string | undefined): FigureColumn => ({
  id: "leniency",
  role,
  label: "Leniency",
  note: "of its judge",
  meaning: "The share of answers that the run's own judge accepts, minus the share that Match does, in points.",
  cell: ({ contender }) => fact(leniencyOf(contender, ability), (share) => formatSigned(share, { unit: "percent" })),
});

const falseAbstentions = (shares: ReadonlyMap<string, number>): FigureColumn => ({
  id: "false-abstentions",
  role: "companion",
  label: "False abstentions",
  note: "share",
  meaning:
    "The share of answerable questions that the run declined. A run that declines everything is perfect at abstaining.",
  cell: ({ contender }) => fact(shares.get(contender.scoring), (share) => formatWithUnit(share, { unit: "percent" })),
});

const parameterColumn = (name: string): FigureColumn => ({
  id: parameterColumnId(name),
  role: "parameter",
  label: name,
  note: "parameter",
  meaning: "A setting of the run, as its owner or its files state it.",
  cell: ({ contender }) => {
    const text = valueIn(contender.parameters, name);
    return text === null ? null : { kind: "fact", value: numberIn(text), text };
  },
});

/** The columns that some of these rows have a value in, in the order in which they are read. */
export const columnsOf = memoized((board: SiteBoard, rows: readonly Row[]): FigureColumn[] => {
  const { track, metric, ability } = board;
  const brevity = rewardsBrevity(board);
  const isCompanion = (other: Metric): boolean => {
    if (["violation", "completeness"].includes(other.id)) return true;
    const isJudged = rows.some(({ contender }) => judgeOf(contender, { track, metric: other }));
    if (metric.id === MATCH) return other.id === "f1";
    return brevity && (other.id === MATCH || other.id === "gold-recall" || isJudged);
  };
  const others = board.metrics
    .filter((other) => other !== metric)
    .map((other) => figureColumn(isCompanion(other) ? "companion" : "other", { ...board, metric: other }))
    .flatMap((column) => (column.metric?.id === UPLOADED_JUDGE ? [column, leniency(column.role, ability)] : column));
  const gains = Baseline.options.map(
    (kind): FigureColumn => ({
      id: `gain.${kind}`,
      role: "gain",
      label: `Gain over ${BASELINE_NAMES[kind]}`,
      metric,
      cell: (row) => {
        const figure = row.gains.find(({ baseline }) => baseline.kind === kind);
        return figure ? { kind: "gain", figure } : null;
      },
    }),
  );
  const abilities = (ability || board.abilities.length < 2 ? [] : board.abilities).map(({ id, name }) => ({
    ...figureColumn("ability", { ...board, ability: id }),
    id: `ability.${id}`,
    label: name,
    meaning: undefined,
  }));
  const filled = (column: FigureColumn): boolean => rows.some((row) => column.cell(row));
  return [
    figureColumn("main", board),
    ...(board.falseAbstentions ? [falseAbstentions(board.falseAbstentions)] : []),
    ...(brevity ? [words(ability)] : []),
    ...[
      ...(metric.id === UPLOADED_JUDGE ? [leniency("companion", ability)] : []),
      ...others.filter(({ role }) => role === "companion"),
      ...gains,
      ...abilities,
      ...others.filter(({ role }) => role === "other"),
    ].filter(filled),
    ...boardParameters(rows).map(parameterColumn),
  ];
});

export function shownColumns(columns: readonly FigureColumn[], hide = ""): FigureColumn[] {
  return columns.filter((column) => isLocked(column) || !hide.split(",").includes(column.id));
}

/** The trust that all of a column's figures have. Null if they differ, so that each must say its own. */
export const trustOfColumn = memoized((column: FigureColumn, rows: readonly Row[]): Trust | null => {
  const cells = rows.map((row) => column.cell(row));
  const [trust, ...others] = new Set(cells.flatMap((cell) => (cell?.kind === "figure" ? cell.trust : [])));
  return trust && others.length === 0 ? trust : null;
});

/** The trust of the figures that these rows are ranked by. A table says it once, and marks only the columns that differ. */
export const mainTrustOf = memoized((board: SiteBoard, rows: readonly Row[]): Trust | null =>
  trustOfColumn(figureColumn("main", board), rows),
);
