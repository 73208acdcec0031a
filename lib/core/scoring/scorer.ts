import { type Metric, metricsOf, type Track } from "@/lib/core/benchmarks";
import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import type { Claim, ClaimReport, Declared, JudgeName, Notice, Place, Result, Task, Verdict } from "@/lib/core/bundle";
import { WHERE_IDS_ARE } from "@/lib/core/bundle";
import { assignResult, type Rules } from "./assignment";
import { checkClaim, claimMismatch } from "./claims";
import { coverageNotices, expectedTasks } from "./coverage";
import { Findings } from "./findings";
import { sameGold } from "./gold";
import type { Graded } from "./grade";
import { aboveCeiling } from "./integrity/ceiling";
import type { Check } from "./integrity/check";
import { copiedGold } from "./integrity/copied-gold";
import { errorsAsAnswers, implausibleVerdicts } from "./integrity/non-answers";
import { recallAsAccuracy } from "./integrity/recall-claim";
import { selectiveTrials } from "./integrity/selective-trials";
import { wholeHistory } from "./integrity/whole-history";
import { withBackground } from "./judge/background";
import { summariseTrack, type TrackSummary } from "./summary";
import { Tally, type TrialScores } from "./tally";

/** A line of results with the task that it answers, and all else that grading it takes. It is plain data. */
export type Gradable = {
  track: string;
  task: Task;
  result: Result;
  /** What is graded: the result before any memory store filled it in. */
  asUploaded: Result;
  /** Null where the line answers no known task. */
  rules: { track: Track; metrics: readonly Metric[] } | null;
  serverVerdict?: Verdict;
  /** False where the line is kept, but is in no figure. */
  counts: boolean;
};

/** A line that waits to be counted. */
export type Admitted = {
  /** Null where it repeats an earlier line, or the benchmark's rules drop it. */
  line: Gradable | null;
  place: Place;
  notice?: Notice;
  isKeyed?: boolean;
  /** Its place in the tally, if it counts. */
  trial?: TrialScores;
};

export type ScorerOptions = Rules &
  Pick<Declared, "baseline" | "countMissingAsWrong" | "acceptServerFigures"> & {
    /** Whether some other version of the key has this gold for the task. */
    goldOnceHeld?: (task: Task, gold: unknown) => boolean;
    /** How the claims fared under the key that was current at upload. A later key cannot make an honest claim false. */
    settledClaims?: readonly ClaimReport[];
    /** The server's own judge, by the verdicts that it has already given. */
    serverJudge?: { nameOn(track: Track): JudgeName | null; verdictOn(result: Result): Verdict | undefined };
  };

export type Totals = { tracks: TrackSummary[]; claims: ClaimReport[]; missing: { track: string; task: Task }[] };

/** A foreign rule is computed only to check claims, and is no figure of the run's. */
function listedOnly(summary: TrackSummary, metrics: readonly Metric[]): TrackSummary {
  const listed = <Value>(byId: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(byId).filter(([id]) =>
        metrics.some((metric, at) => metric.id === id && (metric.listed || at === 0)),
      ),
    );
  return {
    ...summary,
    metrics: listed(summary.metrics),
    report: { ...summary.report, metrics: listed(summary.report.metrics) },
  };
}

/**
 * Takes one run's results as they stream by, and then sums them and checks its claims. Each is admitted, graded by
 * `gradeResult`, which can be done on another thread, and then counted.
 */
export class Scorer {
  readonly findings = new Findings();
  private readonly tallies = new Map<string, Tally>();
  private readonly checks = new Map<string, Check[]>();
  private readonly claims: { claim: Claim; place: Place }[] = [];

  constructor(private readonly options: ScorerOptions) {}

  admit(result: Result, place: Place, asUploaded = result): Admitted {
    const assigned = assignResult(result, place, this.options);
    if (assigned.by === "nobody") {
      const message = `Task "${result.task}" ${assigned.reason}.`;
      const remedy = `Check the benchmark, the track and the key. ${WHERE_IDS_ARE}`;
      const line = { track: assigned.track ?? "main", task: result, result, asUploaded, rules: null, counts: false };
      return {
        line,
        place,
        notice: { code: "unknown-task", severity: "error", track: assigned.track, message, remedy },
      };
    }
    const { track } = assigned;
    const task = withBackground(assigned, this.options);
    const tally = this.tallyOf(track, assigned.by === "key");
    if (result.error && track.dropsErrors) return { line: null, place };
    if (tally.has(task.task, result.trial ?? 0)) {
      const message = `Task "${task.task}" has more than one result for trial ${result.trial ?? 0}. Only the first counts.`;
      const remedy = 'Remove the repeat, or give each attempt its own "trial".';
      return {
        line: null,
        place,
        notice: { code: "duplicate-task", severity: "error", track: track.id, message, remedy },
      };
    }
    tally.admitRubric(result);
    const counts = assigned.by !== "key" || assigned.task.excluded === undefined;
    const serverVerdict = this.options.serverJudge?.verdictOn(result);
    const line = { track: track.id, task, result, asUploaded, rules: tally.rules, serverVerdict, counts };
    return { line, place, isKeyed: assigned.by === "key", trial: counts ? tally.add(result, task) : undefined };
  }

  /** Lines are to be counted in the order in which they were admitted. */
  count({ line, place, notice, isKeyed, trial }: Admitted, graded: Graded | null): void {
    if (notice) this.findings.add(notice, place);
    if (!line || !graded) return;
    const { track, task, result } = line;
    for (const check of this.checks.get(track) ?? []) check.see(result, task, graded);
    if (!trial) return;
    for (const raised of graded.notices) this.findings.add({ ...raised, track }, place);
    if (isKeyed && graded.usesGold) this.checkGold(result, task, place);
    this.tallies.get(track)?.setScores(trial, graded);
  }

  claim(claim: Claim, place: Place): void {
    this.claims.push({ claim, place });
  }

  /** Gives a task its episode's compression, and returns all of its scores. Null if its track has no use for it. */
  addCompression(track: string, task: string, trial: number, ratio: number): Record<string, number> | null {
    const tally = this.tallies.get(track);
    const metric = tally?.metrics.find(({ grader }) => grader === "compression");
    const { scores, unmeasured } = tally?.tasks.get(task)?.trials.find((known) => known.trial === trial) ?? {};
    if (!metric || !scores || unmeasured?.includes(metric.id)) return null;
    scores[metric.id] ??= ratio;
    return scores;
  }

  finish(): Totals {
    const { benchmark, key, countMissingAsWrong = false, acceptServerFigures = false } = this.options;
    const order = benchmark.tracks.map(({ id }) => id);
    const tallies = [...this.tallies.values()].sort((a, b) => order.indexOf(a.track.id) - order.indexOf(b.track.id));
    const totals: Totals = { tracks: [], claims: [], missing: [] };
    const asUploaded = tallies.map((tally) => {
      const { expected, missing } = expectedTasks(tally, key);
      const coverage = {
        expected,
        missing: missing.map((task) => ({ ...task, trials: [] })),
        countMissingAsWrong,
      };
      const summary = summariseTrack(tally, coverage);
      const judged = summary.report.metrics[SERVER_JUDGE];
      if (judged) judged.judge = this.options.serverJudge?.nameOn(tally.track) ?? undefined;
      totals.tracks.push(listedOnly(summary, tally.metrics));
      for (const task of missing) totals.missing.push({ track: tally.track.id, task });
      for (const notice of coverageNotices(tally, summary, missing, countMissingAsWrong)) this.findings.add(notice);
      const retried = selectiveTrials(tally);
      if (retried) this.findings.add(retried);
      // A claim is about the tasks that were run, whatever the owner later chooses for the rest.
      return (countMissingAsWrong ? summariseTrack(tally, { ...coverage, countMissingAsWrong: false }) : summary)
        .report;
    });
    for (const [track, checks] of this.checks) {
      for (const notice of checks.flatMap((check) => check.notices())) this.findings.add({ ...notice, track });
    }
    if (tallies.length === 0) {
      const remedy = "Upload a file with an answer, a verdict or a reward for each task.";
      this.findings.add({
        code: "not-rankable",
        severity: "error",
        message: "The upload holds no task that can be scored.",
        remedy,
      });
    }
    for (const [index, { claim, place }] of this.claims.entries()) {
      const settled = this.options.settledClaims?.[index];
      const checked = settled?.claimed === claim.value ? settled : checkClaim(claim, asUploaded);
      totals.claims.push(checked);
      if (checked.outcome === "differs") this.findings.add(claimMismatch(checked, acceptServerFigures), place);
      const passedOff = recallAsAccuracy(checked, asUploaded);
      if (passedOff) this.findings.add(passedOff, place);
    }
    return totals;
  }

  private tallyOf(track: Track, keyed: boolean): Tally {
    const known = this.tallies.get(track.id);
    if (known) return known;
    const { benchmark, key, baseline } = this.options;
    const tally = new Tally(track, metricsOf(benchmark, track), keyed);
    this.tallies.set(track.id, tally);
    this.checks.set(track.id, [
      copiedGold(),
      aboveCeiling(),
      implausibleVerdicts(),
      errorsAsAnswers(),
      ...(baseline === "full-history" ? [] : [wholeHistory(key)]),
    ]);
    return tally;
  }

  private checkGold({ gold }: Result, task: Task, place: Place): void {
    if (gold === undefined || gold === task.gold || task.gold === undefined) return;
    if (sameGold(task.gold, gold) || this.options.goldOnceHeld?.(task, gold)) return;
    const message = `Task "${task.task}" came with another gold answer than the key's. It was graded against the key.`;
    const remedy = "Run the harness on the benchmark's own dataset file.";
    this.findings.add({ code: "gold-mismatch", severity: "error", track: task.track, message, remedy }, place);
  }
}
