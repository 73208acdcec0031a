import { formatCount, formatWithUnit } from "@/components/ui/format";
import type { Metric } from "@/lib/core/benchmarks";
import { BASELINE_NAMES, figureOf, type Gain, judgeOf, type Row, rewardsBrevity } from "@/lib/core/boards";
import { Baseline, type Figure, type Trust } from "@/lib/core/bundle";
import type { Rank } from "@/lib/core/stats";
import type { SiteBoard } from "@/lib/site/queries/board";

export type Cell =
  | { kind: "figure"; figure: Figure; trust: Trust }
  | { kind: "gain"; figure: Gain }
  | { kind: "fact"; value: number; text: string };

/** A column of figures. The page, the heat maps and every export are drawn from these. */
export type FigureColumn = {
  /** Also its name in `sort` and `hide`. */
  id: string;
  /** A companion stands beside the main figure because that misleads without it, and cannot be hidden. */
  role: "main" | "companion" | "gain" | "ability" | "other";
  label: string;
  meaning?: string;
  metric?: Metric;
  ability?: string;
  cell(row: Row): Cell | null;
};

export const formatRank = ({ best, worst }: Rank): string => (best === worst ? `${best}` : `${best}–${worst}`);

export const cellValue = (cell: Cell | null): number | null =>
  cell && (cell.kind === "fact" ? cell.value : cell.figure.value);

export const isLocked = ({ role }: FigureColumn): boolean => role === "main" || role === "companion";

function figureColumn(role: FigureColumn["role"], metric: Metric, ability: string | undefined): FigureColumn {
  // Outside its own board, a column of verdicts is not split by judge.
  const label = metric.id === "judge" && role !== "main" ? "Own judge" : metric.name;
  return {
    id: `metric.${metric.id}`,
    role,
    label,
    meaning: metric.description,
    metric,
    ability,
    cell: ({ contender }) => {
      const [figure, trust] = [figureOf(contender, metric.id, ability), contender.report.metrics[metric.id]?.trust];
      return figure && trust ? { kind: "figure", figure, trust } : null;
    },
  };
}

const fact = (value: number | null | undefined, format: (value: number) => string): Cell | null =>
  value === null || value === undefined ? null : { kind: "fact", value, text: format(value) };

const WORDS: FigureColumn = {
  id: "words",
  role: "companion",
  label: "Words",
  meaning: "The mean length of an answer. Shorter answers get a higher F1, whatever the memory held.",
  cell: ({ contender }) => fact(contender.report.answerWords, (words) => words.toFixed(1)),
};

const falseAbstentions = (shares: ReadonlyMap<string, number>): FigureColumn => ({
  id: "false-abstentions",
  role: "companion",
  label: "False abstentions",
  meaning:
    "The share of answerable questions that the run declined. A run that declines everything is perfect at abstaining.",
  cell: ({ contender }) => fact(shares.get(contender.scoring), (share) => formatWithUnit(share, { unit: "percent" })),
});

export const coverageOf = ({ contender: { report } }: Row, metric: Metric): string => {
  const graded = report.metrics[metric.id]?.n ?? report.answered;
  const gaps = report.expected !== null && graded !== report.expected;
  return formatCount(graded) + (gaps ? ` of ${formatCount(report.expected ?? 0)}` : "");
};

/** The columns that some of these rows have a value in, in the order in which they are read. */
export function columnsOf(board: SiteBoard, rows: readonly Row[]): FigureColumn[] {
  const { track, metric, ability } = board;
  const brevity = rewardsBrevity(board);
  const isCompanion = (other: Metric): boolean => {
    if (["violation", "completeness"].includes(other.id)) return true;
    const isJudged = rows.some(({ contender }) => judgeOf(contender, { track, metric: other }));
    return brevity && (other.id === "gold-recall" || isJudged);
  };
  const others = board.metrics
    .filter((other) => other !== metric)
    .map((other) => figureColumn(isCompanion(other) ? "companion" : "other", other, ability));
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
    ...figureColumn("ability", metric, id),
    id: `ability.${id}`,
    label: name,
    meaning: undefined,
  }));
  const filled = (column: FigureColumn): boolean => rows.some((row) => column.cell(row));
  return [
    figureColumn("main", metric, ability),
    ...(board.falseAbstentions ? [falseAbstentions(board.falseAbstentions)] : []),
    ...(brevity ? [WORDS] : []),
    ...[
      ...others.filter(({ role }) => role === "companion"),
      ...gains,
      ...abilities,
      ...others.filter(({ role }) => role === "other"),
    ].filter(filled),
  ];
}

export function shownColumns(columns: readonly FigureColumn[], hide = ""): FigureColumn[] {
  return columns.filter((column) => isLocked(column) || !hide.split(",").includes(column.id));
}

/** The trust that all of a column's figures have. Null if they differ, so that each must say its own. */
export function trustOfColumn(column: FigureColumn, rows: readonly Row[]): Trust | null {
  const cells = rows.map((row) => column.cell(row));
  const [trust, ...others] = new Set(cells.flatMap((cell) => (cell?.kind === "figure" ? cell.trust : [])));
  return trust && others.length === 0 ? trust : null;
}

/** What a row is, beyond its figures, in words that every export repeats. */
export function marksOf({ contender }: Row): string[] {
  return [
    contender.synthetic && "synthetic",
    !contender.isPublic && "private",
    contender.isControl && "control",
    contender.baseline && `baseline: ${BASELINE_NAMES[contender.baseline]}`,
  ].flatMap((mark) => mark || []);
}

export const LENGTH_NOTE =
  "† It rests on a gap in F1 between runs whose answers differ over twofold in length, so it may measure brevity and not memory.";
