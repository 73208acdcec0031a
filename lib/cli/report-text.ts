import { builtInBenchmarks } from "@/lib/core/benchmarks";
import { BASELINE_NAMES } from "@/lib/core/boards/gains";
import {
  describePlace,
  type Estimate,
  type Figure,
  type Finding,
  type FunnelFigures,
  type RunReport,
  readingLines,
  type TrackReport,
} from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import { adviceOn, funnelOver, missesOver, stepsOf } from "@/lib/core/funnel";
import type { LocalRun } from "@/lib/local/pipeline/local-gains";
import { printable } from "./output";

const CLAIM_OUTCOMES = { agrees: "confirmed", differs: "contradicted", unchecked: "not checked" };

const number = (value: number): string => value.toFixed(4);
const estimate = ({ value, low, high }: Estimate): string =>
  `${number(value)}  ${low === null || high === null ? "(no interval)     " : `[${number(low)}, ${number(high)}]  `}`;
const figureLine = (label: string, figure: Figure, width: number): string =>
  `${label.padEnd(width)}${estimate(figure)}n = ${formatCount(figure.n)}`;

/**
 * An id such as `recall` reads as a score of the answers, so these graders' metrics are printed with what they count.
 */
const RETRIEVAL_GRADERS = ["session-recall", "evidence-sessions"];

function meaningLines(id: string, benchmark: string | null): string[] {
  const metric = builtInBenchmarks.find((known) => known.id === benchmark)?.metrics.find((known) => known.id === id);
  return metric?.grader && RETRIEVAL_GRADERS.includes(metric.grader) ? [`    ${metric.description}`] : [];
}

function trackLines({ track, answered, expected, metrics }: TrackReport, benchmark: string | null): string[] {
  const labels = Object.entries(metrics).flatMap(([id, { abilities }]) => [id, ...Object.keys(abilities)]);
  const width = Math.max(8, ...labels.map(({ length }) => length)) + 6;
  return [
    "",
    `${track}: ${formatCount(answered)}${expected === null ? "" : ` of ${formatCount(expected)}`} tasks`,
    ...Object.entries(metrics).flatMap(([id, metric], index) => [
      `${figureLine(`  ${id}`, metric, width)}  ${metric.trust}`,
      ...meaningLines(id, benchmark),
      ...(metric.gain ? [`${"    gain".padEnd(width)}${estimate(metric.gain).trimEnd()}`] : []),
      ...Object.entries(index === 0 ? metric.abilities : {}).map(([ability, figure]) =>
        figureLine(`    ${ability}`, figure, width),
      ),
    ]),
  ];
}

const MOST_ABILITIES = 20;

function funnelLines(report: RunReport): string[] {
  const funnel = funnelOver(report.tracks);
  if (!funnel || Object.keys(report.causes).length === 0) return [];
  const abilities = Object.entries(funnel.abilities).filter(([, { told }]) => told > 0);
  const rows = [["all tasks", funnel] as const, ...(abilities.length > 1 ? abilities.slice(0, MOST_ABILITIES) : [])];
  const width = Math.max(...rows.map(([name]) => name.length)) + 2;
  const stages = stepsOf(funnel).map(({ stage }) => stage);
  const line = (name: string, [told = "", ...cells]: string[]): string =>
    `  ${name.padEnd(width)}${told.padStart(18)}${cells.map((cell) => cell.padStart(16)).join("")}`;
  const cellsOf = (figures: FunnelFigures): string[] =>
    stages.map((stage) => {
      const { tasks, cost = null } = figures.stages[stage] ?? {};
      return tasks === undefined ? "" : formatCount(tasks) + (cost === null ? "" : ` (${(100 * cost).toFixed(1)})`);
    });
  return [
    `${adviceOn(funnel)} Tasks left after each stage, with its cost in points:`,
    line("", ["told", ...stages]),
    ...rows.map(([name, figures]) =>
      line(name, [`${formatCount(figures.told)} of ${formatCount(figures.tasks)}`, ...cellsOf(figures)]),
    ),
    "",
  ];
}

const countsLine = (title: string, counts: Record<string, number>): string[] => {
  const parts = Object.entries(counts).map(([kind, tasks]) => `${formatCount(tasks)} ${kind}`);
  return parts.length ? [`${title}: ${parts.join(", ")}`] : [];
};

function causeLines({ causes }: RunReport): string[] {
  const noneIsKnown = Object.keys(causes).join() === "unknown";
  const remedy =
    "  A cause needs the conversations and a record of memory or retrieval. `memboard view` says what each task lacks.";
  return [...countsLine("Failures", causes), ...(noneIsKnown ? [remedy] : [])];
}

function howItWasRead({ reading }: RunReport): string[] {
  if (!reading) return [];
  const { roles, lists } = readingLines(reading);
  const fields = roles.map(({ label, text, note }) => `${label.toLowerCase()} = ${text}${note ? ` (${note})` : ""}`);
  return [`Fields: ${fields.join("; ")}`, ...lists.map(({ label, text }) => `${label}: ${text}`)];
}

function findingLines({ severity, code, message, remedy, ...place }: Finding): string[] {
  const where = describePlace(place);
  return [`${severity} ${code}${where && ` (${where})`}: ${message}`, ...(remedy ? [`  ${remedy}`] : [])];
}

/** The report for a person. Intervals are 95%. */
export function reportText(report: RunReport, name: string): string {
  const claims = Object.entries(CLAIM_OUTCOMES).flatMap(([outcome, words]) => {
    const { length } = report.claims.filter((claim) => claim.outcome === outcome);
    return length ? `${length} ${words}` : [];
  });
  const lines = [
    `${name}${report.reasoner ? ` with ${report.reasoner}` : ""}${report.synthetic ? " (synthetic)" : ""}`,
    `${report.benchmark ?? "No known benchmark"}, read as ${report.format}`,
    ...howItWasRead(report),
    ...report.tracks.flatMap((track) => trackLines(track, report.benchmark)),
    "",
    ...funnelLines(report),
    ...causeLines(report),
    ...countsLine("Kinds of wrong", missesOver(report.tracks)),
    ...(report.claims.length ? [`Claims: ${claims.join(", ")}`] : []),
    ...report.findings.flatMap(findingLines),
  ];
  return printable(`${lines.join("\n").trimEnd()}\n`);
}

export function gainText(baseline: LocalRun["gainOver"]): string {
  if (!baseline) return "";
  const kind = baseline.kind
    ? `a ${BASELINE_NAMES[baseline.kind]} baseline`
    : "which does not declare itself a baseline";
  return printable(`Gains are over ${baseline.system}, ${kind}.\n`);
}
