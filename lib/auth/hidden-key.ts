import type { Figure, MetricReport, RunReport, TrackReport } from "@/lib/bundle";

/** A figure over fewer tasks than this could give a hidden key's answers away. */
export const FEWEST_TASKS = 30;

/** Findings that say nothing of the gold or of any task's score. All others are withheld. */
const HARMLESS_FINDINGS = new Set(["missing-tasks", "duplicate-task", "unknown-task", "duplicate-step"]);

/** Withholds small groups, and then enough others that the whole minus the rest does not reveal them. */
function largeGroups(groups: Record<string, Figure>, whole: number): Record<string, Figure> {
  const shown = Object.entries(groups).filter(([, { n }]) => n >= FEWEST_TASKS);
  const rest = shown.reduce((left, [, { n }]) => left - n, whole);
  const smallest = shown.toSorted(([, a], [, b]) => a.n - b.n)[0];
  return Object.fromEntries(rest > 0 && rest < FEWEST_TASKS ? shown.filter((group) => group !== smallest) : shown);
}

function largeFigures(metric: MetricReport): MetricReport {
  const slices = Object.entries(metric.slices).map(([name, groups]) => [name, largeGroups(groups, metric.n)]);
  return { ...metric, abilities: largeGroups(metric.abilities, metric.n), slices: Object.fromEntries(slices) };
}

/** A track as all but admins see it under a hidden key: only figures over many tasks, and only if all were answered. */
export function veilTrack({
  track,
  answered,
  expected,
  metrics,
  answerWords,
  contextChars,
  usage,
}: TrackReport): TrackReport {
  const shown = Object.entries(metrics).filter(
    ([, { n }]) => answered === expected && n === expected && n >= FEWEST_TASKS,
  );
  const veiled = Object.fromEntries(shown.map(([id, metric]) => [id, largeFigures(metric)]));
  return { track, answered, expected, metrics: veiled, answerWords, contextChars, usage };
}

/** Claims go too: whether one agrees would tell any figure, one guess at a time. */
export function veilReport(report: RunReport): RunReport {
  const findings = report.findings.filter(({ code }) => HARMLESS_FINDINGS.has(code));
  return { ...report, tracks: report.tracks.map(veilTrack), claims: [], causes: {}, findings };
}
