import type { Estimate, Figure, Finding, MetricReport, RunReport, TrackReport } from "@/lib/core/bundle";
import { type Secrecy, secrecyOn } from "./secrecy";

// What is left of a report once its secrecy is applied.

/** A figure over fewer tasks than this could give a hidden key's answers away. */
export const FEWEST_TASKS = 30;

/** Findings that say nothing of the gold or of any task's score. All others are withheld, and so block no rank. */
const HARMLESS_FINDINGS = new Set([
  "missing-tasks",
  "duplicate-task",
  "unknown-task",
  "duplicate-step",
  "not-no-memory",
  "unclear-field",
  "unread-file",
]);

const isHarmless = (code: string): boolean => HARMLESS_FINDINGS.has(code);

/** The error findings that still block a rank. Losing a rank to one that rests on hidden gold would tell of that gold. */
export const shownBlockers = (codes: readonly string[], { hiddenKey }: Secrecy): string[] =>
  codes.filter((code) => !hiddenKey || isHarmless(code));

const rounded = (value: number): number => Number(value.toFixed(4));
const roughly = (value: number | null): number | null => value && Number(value.toPrecision(3));

/** With trials or partial credit as weights, a mean's last digits would spell out the scores of single tasks. */
export function blurred<Shape extends Estimate>(estimate: Shape): Shape {
  const { value, low, high } = estimate;
  return { ...estimate, value: rounded(value), low: low && rounded(low), high: high && rounded(high) };
}

/** Withholds small groups, and then enough others that the whole minus the rest does not reveal them. */
function largeGroups(groups: Record<string, Figure>, whole: number): Record<string, Figure> {
  const large = Object.entries(groups).filter(([, { n }]) => n >= FEWEST_TASKS);
  const rest = large.reduce((left, [, { n }]) => left - n, whole);
  // Ties go by name: the order of the upload must not choose another group for each run.
  const [smallest] = large.toSorted(([x, a], [y, b]) => a.n - b.n || (x < y ? -1 : 1));
  const shown = rest > 0 && rest < FEWEST_TASKS ? large.filter((group) => group !== smallest) : large;
  return Object.fromEntries(shown.map(([name, figure]) => [name, blurred(figure)]));
}

/** Tasks are cut in one way only, since two groups from different cuts may differ by a single task. */
function largeFigures(metric: MetricReport): MetricReport {
  const [slice] = Object.keys(metric.abilities).length ? [] : Object.keys(metric.slices).sort();
  return {
    ...blurred(metric),
    abilities: largeGroups(metric.abilities, metric.n),
    slices: slice === undefined ? {} : { [slice]: largeGroups(metric.slices[slice] ?? {}, metric.n) },
  };
}

/** A hidden key leaves of its track only figures over many tasks, and only if all were answered. */
export function shownTrack(report: TrackReport, secrecy: Secrecy): TrackReport {
  const level = secrecyOn(secrecy, report.track);
  if (level === "open") return report;
  const { track, answered, expected, metrics, answerWords, contextChars, usage } = report;
  const shown = Object.entries(metrics).filter(
    ([, { n }]) => level === "figures-only" && answered === expected && n === expected && n >= FEWEST_TASKS,
  );
  return {
    track,
    answered,
    expected,
    answerWords: roughly(answerWords),
    contextChars: roughly(contextChars),
    metrics: Object.fromEntries(shown.map(([id, metric]) => [id, largeFigures(metric)])),
    usage: {
      inputTokens: roughly(usage.inputTokens),
      outputTokens: roughly(usage.outputTokens),
      costUsd: roughly(usage.costUsd),
      seconds: roughly(usage.seconds),
    },
  };
}

/** No finding ties a task to its track, which may be the track of questions that have no answer. */
function shownFinding(finding: Finding): Finding {
  if (finding.code !== "missing-tasks") return { ...finding, track: null };
  const message = `Some tasks of ${finding.track} are missing, so it has no figures and no rank.`;
  return { ...finding, message, remedy: "A hidden key grades only full runs. Upload one." };
}

/**
 * A report as all but admins see it. Findings, claims and causes may span tracks, so one hidden track withholds them
 * for all. Whether a claim agrees would tell any figure, one guess at a time.
 */
export function shownReport(report: RunReport, secrecy: Secrecy): RunReport {
  if (!secrecy.hiddenKey) return report;
  // Each field is named, so that one that is added later is withheld until somebody decides otherwise.
  const { format, benchmark, system, reasoner, baseline, judge, mode, parameters, synthetic } = report;
  return {
    format,
    benchmark,
    system,
    reasoner,
    baseline,
    judge,
    mode,
    parameters,
    synthetic,
    tracks: report.tracks.map((track) => shownTrack(track, secrecy)),
    findings: report.findings.filter(({ code }) => isHarmless(code)).map(shownFinding),
    // Under a hidden key, the gold has no say in how files are read.
    reading: report.reading,
    claims: [],
    causes: {},
  };
}
