import { type Benchmark, metricsOf, trackOf, unlisted } from "@/lib/core/benchmarks";
import { type Contender, gainOver, metricsWithGains, type Pairing, pairingsOf, whyNoBaseline } from "@/lib/core/boards";
import type { Baseline, Finding } from "@/lib/core/bundle";
import type { ScoredRun } from "./score-upload";
import { trackFacts } from "./scored-track";

/** `gainOver` names the baseline behind the gains in its report. */
export type LocalRun<Pack = string> = ScoredRun<Pack> & { gainOver?: { system: string; kind: Baseline | null } };

type AnyRun = ScoredRun<unknown>;

/** A run's tracks as a board would hold them, so that the site's own rules give the gains. */
export function contendersOf(run: AnyRun, id: string): Contender[] {
  const { system, reasoner, baseline, synthetic } = run.report;
  return run.tracks.map((summary) => ({
    ...trackFacts(run, summary),
    run: id,
    scoring: id,
    ownerId: "",
    uploadId: "",
    isPublic: false,
    isControl: false,
    isReference: false,
    baselineRunId: null,
    system,
    reasoner,
    organization: null,
    parameters: run.report.parameters,
    baseline,
    synthetic,
    hiddenKey: false,
    keyVersion: null,
    canSeeTasks: true,
  }));
}

type Candidate = { run: AnyRun; tracks: Contender[] };

function warning(code: string, track: string | null, message: string, remedy: string): Finding {
  return { code, severity: "warning", message, remedy, track, file: null, line: null };
}

/** Where the user has named a baseline, they are told why it gives no gain, or one that may mislead. */
function warningsOn(
  own: Contender,
  named: Contender | undefined,
  pairing: Pairing | undefined,
  benchmark: Benchmark,
): Finding[] {
  const track = trackOf(benchmark, own.report.track);
  if (!track || !named) return [];
  const mismatch = (problem: string, remedy: string): Finding[] => [
    warning("baseline-mismatch", track.id, problem, remedy),
  ];
  if (!pairing) {
    const remedy = "Give a baseline with the same reasoner and tasks. --reasoner names it for files that do not.";
    return mismatch(`${named.system} gives no gain on ${track.id}. ${whyNoBaseline(own, named)}`, remedy);
  }
  return metricsOf(benchmark, track, [own.report]).flatMap((metric) => {
    if (!(metric.id in own.sums && metric.id in pairing.baseline.sums)) return [];
    const gain = gainOver(own, pairing, { benchmark, track, metric });
    if (!gain) {
      const problem = `The baseline had another judge or other graded tasks, so ${metric.id} has no gain.`;
      return mismatch(problem, "Grade both runs on the same tasks, with the same judge and prompt.");
    }
    const message = `The baseline's answers differ over twofold in length, so the gain in ${metric.id} may measure brevity.`;
    const remedy = "Read it beside a metric that does not punish length.";
    return gain.lengthsDiffer ? warning("lengths-differ", track.id, message, remedy) : [];
  });
}

function measured<Pack>(
  run: ScoredRun<Pack>,
  candidates: readonly Candidate[],
  benchmark: Benchmark,
  isNamed: boolean,
): LocalRun<Pack> {
  const alike = candidates.filter((other) => other.run.report.benchmark === run.report.benchmark);
  const findings: Finding[] = [];
  let used: AnyRun | undefined;
  const tracks = contendersOf(run, "run").map((contender) => {
    // A baseline can itself be measured against one that the user names.
    const own = isNamed ? { ...contender, baseline: null } : contender;
    const track = trackOf(benchmark, own.report.track);
    const others = alike.flatMap(({ tracks }) => tracks.filter(({ report }) => report.track === track?.id));
    const [pairing] = pairingsOf(own, others);
    if (isNamed) findings.push(...warningsOn(own, others[0], pairing, benchmark));
    if (!track || !pairing) return own.report;
    used ??= alike.find(({ tracks }) => tracks.includes(pairing.baseline))?.run;
    return { ...own.report, metrics: metricsWithGains(own, pairing, { benchmark, track }) };
  });
  if (isNamed && !used && findings.length === 0) {
    const message = "The run and its baseline have no track in common, so there is no gain.";
    findings.push(warning("baseline-mismatch", null, message, "Give a baseline on the same benchmark and tasks."));
  }
  const report = { ...run.report, tracks, findings: [...run.report.findings, ...findings] };
  return { ...run, report, gainOver: used && { system: used.report.system, kind: used.report.baseline } };
}

/** Fills in the gains of an upload's runs: over `against` if it is given, else over a baseline among them. */
export function withGains<Pack>(
  runs: readonly ScoredRun<Pack>[],
  against: readonly AnyRun[] | null,
  benchmarks: readonly Benchmark[],
): LocalRun<Pack>[] {
  const marked = (against ?? runs).filter(({ report }) => report.baseline);
  const baselines = marked.length ? marked : (against ?? []);
  if (baselines.length === 0) return [...runs];
  // A run that the user names as the baseline counts as one, whether or not it says so itself.
  const candidates = baselines.map((run, at) => ({
    run,
    tracks: contendersOf(run, `baseline ${at}`).map((track) => ({ ...track, baseline: track.baseline ?? "no-memory" })),
  }));
  return runs.map((run, position) => {
    if (run.report.baseline && !(against && position === 0)) return run;
    const benchmark = benchmarks.find(({ id }) => id === run.report.benchmark) ?? unlisted;
    return measured(run, candidates, benchmark, against !== null);
  });
}
