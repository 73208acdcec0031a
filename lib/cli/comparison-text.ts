import { type Comparison, describeReading, type Move, type RunComparison, tasksIn } from "@/lib/core/comparison";
import { formatCount } from "@/lib/core/format-count";
import { differOnlyInSeed } from "@/lib/core/parameters";

/** A comparison as paragraphs and tables, which are then written as plain text or as Markdown. */
type Block = string | string[][];

const signed = (value: number): string => `${value > 0 ? "+" : ""}${value.toFixed(4)}`;
const nameOf = ({ system, synthetic }: RunComparison["run"]): string => system + (synthetic ? " (synthetic)" : "");

function movesBlocks(moves: readonly Move[]): Block[] {
  if (moves.length === 0) return [];
  const changed = moves.filter(({ from, to }) => from !== to);
  return [
    `${formatCount(tasksIn(moves, "fixed"))} fixed, ${formatCount(tasksIn(moves, "broken"))} broken, ${formatCount(tasksIn(moves, "still-failing"))} still failing.`,
    ...(changed.length
      ? [[["In A", "In B", "Tasks"], ...changed.map(({ from, to, tasks }) => [from, to, formatCount(tasks)])]]
      : []),
  ];
}

function blocksOf({ reference, run, parameters, tracks, moves }: RunComparison): Block[] {
  const isNoise = differOnlyInSeed(reference, run, parameters);
  const changes = parameters.map(
    ({ name, reference: before, value }) => `${name} from ${before ?? "not set"} to ${value ?? "not set"}`,
  );
  const rows = tracks.map(({ track, metric, reference: before, value, difference, reading }) => [
    track,
    metric,
    formatCount(difference.n),
    before.toFixed(4),
    value.toFixed(4),
    signed(difference.value),
    difference.low === null || difference.high === null
      ? ""
      : `${signed(difference.low)} to ${signed(difference.high)}`,
    describeReading(reading, "B", isNoise),
  ]);
  return [
    `A, the reference: ${nameOf(reference)}. B: ${nameOf(run)}.${changes.length ? ` Changed: ${changes.join("; ")}.` : ""}`,
    rows.length
      ? [["Track", "Metric", "Tasks", "A", "B", "B - A", "95% interval", "Reading"], ...rows]
      : "They have no graded tasks in common.",
    ...new Set(tracks.flatMap(({ confounds }) => confounds)),
    ...movesBlocks(moves),
  ];
}

function allBlocks(comparison: Comparison): Block[] {
  const { others = [], regressions } = comparison;
  const verdicts = regressions.length ? regressions.map((text) => `REGRESSION ${text}`) : ["No regression."];
  return [...[comparison, ...others].flatMap(blocksOf), ...verdicts];
}

export function comparisonText(comparison: Comparison): string {
  const aligned = (rows: string[][]): string => {
    const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
    return rows
      .map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")}`.trimEnd())
      .join("\n");
  };
  return allBlocks(comparison)
    .map((block) => (typeof block === "string" ? block : aligned(block)))
    .join("\n\n");
}

/** Names are users' text, and must not become links, mentions, HTML or further cells in a pull request. */
const literal = (text: string): string =>
  text
    .replace(/[\\`*_[\]<>|&~#!$]/g, "\\$&")
    .replace(/@|:(?=\/\/)/g, "$&\u200b")
    .replace(/\s+/g, " ");

export function comparisonMarkdown(comparison: Comparison): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const table = ([head = [], ...rows]: string[][]): string =>
    [line(head), line(head.map(() => "---")), ...rows.map((row) => line(row.map(literal)))].join("\n");
  return allBlocks(comparison)
    .map((block) => (typeof block === "string" ? literal(block) : table(block)))
    .join("\n\n");
}
