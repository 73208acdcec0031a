import type { Metric, Track } from "@/lib/core/benchmarks";
import type { Notice, Result, Task, Verdict } from "@/lib/core/bundle";
import { AUTO, autoGrader, type Grade, graders } from "./graders";
import { gradeVerdict } from "./graders/outcomes";
import { type Outcome, outcomeOf } from "./outcome";

/** A task's own figure may have been written with two decimals. */
const ROUNDING = 0.005 + 1e-9;

/** The graders whose scores tell of wording more than of being right. `match` decides whether their tasks pass. */
const BY_WORDING = new Set(["exact", "f1"]);

export type Graded = {
  outcome: Outcome;
  /** The verdict of `match`, where the answer is free text. */
  matched: Grade | null;
  /** By metric id. A metric that could not be graded is absent. */
  scores: Record<string, number>;
  /** The metrics whose score rests on an outcome in the upload, and not on a rule, each with its grader. */
  imported: [metric: string, grader: string][];
  usesGold: boolean;
  extracted?: string;
  notices: Notice[];
};

export function worstValue({ range, direction }: Metric): number | undefined {
  if (direction === "neither") return undefined;
  return direction === "higher" ? (range?.[0] ?? 0) : range?.[1];
}

/** Grades one trial of one task on each of its track's metrics. Every grader runs at most once. */
export function gradeResult(
  result: Result,
  task: Task,
  track: Track,
  metrics: readonly Metric[],
  serverVerdict?: Verdict,
): Graded {
  const graded: Graded = {
    outcome: { status: "ungraded" },
    matched: null,
    scores: {},
    imported: [],
    usesGold: false,
    notices: [],
  };
  if (result.error) {
    const [headline] = metrics;
    const worst = headline && worstValue(headline);
    return {
      ...graded,
      outcome: { status: "failed", miss: "error" },
      scores: headline && worst !== undefined ? { [headline.id]: worst } : {},
    };
  }
  const named = task.grader ?? track.grader;
  const own = named === AUTO ? autoGrader(result, task) : named;
  if (!graders.has(own)) graded.notices.push(unknownGrader(own, task));

  const grades = new Map<string, Grade | null>();
  const gradeBy = (id: string): Grade | null => {
    const known = grades.get(id);
    if (known !== undefined) return known;
    const grader = graders.get(id);
    const grade = grader?.grade(result, task, serverVerdict) ?? null;
    grades.set(id, grade);
    if (grade?.notice) graded.notices.push(grade.notice);
    if (grade && grader?.usesGold) graded.usesGold = true;
    return grade;
  };

  for (const metric of metrics) {
    const measuredBy = (id: string): number | undefined => gradeBy(id)?.measures[metric.measure];
    const usual = metric.grader ?? own;
    const id = metric.redoneBy?.find((redoer) => measuredBy(redoer) !== undefined) ?? usual;
    const value = measuredBy(id);
    if (typeof value !== "number" || !Number.isFinite(value)) continue;
    const stated = measuredBy(usual) ?? value;
    if (Math.abs(stated - value) > ROUNDING)
      graded.notices.push(misstated(stated, value, metric, task, metric === metrics[0]));
    if (metric.range && !metric.overshoots && (value < metric.range[0] || value > metric.range[1])) {
      graded.notices.push(outOfRange(value, metric, task));
      continue;
    }
    graded.scores[metric.id] = value;
    if (graders.get(id)?.basis === "upload") graded.imported.push([metric.id, id]);
  }

  const grade = gradeBy(own);
  const headline = metrics[0] && graded.scores[metrics[0].id];
  const isFreeText = grades.has("match") || (BY_WORDING.has(own) && grade !== null && grade.measures.score !== 1);
  // A rubric marks other things than whether the gold is stated, and an environment's reward needs no second opinion.
  const isOwnAffair = typeof result.verdict === "object" || result.reward !== undefined || result.factProbes;
  graded.matched = isFreeText && !isOwnAffair ? gradeBy("match") : null;
  graded.outcome = outcomeOf(result, task, {
    server: gradeVerdict(serverVerdict)?.measures.score,
    redone: metrics[0]?.redoneBy && headline,
    match: graded.matched,
    uploaded: gradeVerdict(result.verdict)?.measures.score,
    own: grade,
    headline,
  });
  graded.extracted = grade?.extracted;
  return graded;
}

const unknownGrader = (id: string, { task }: Task): Notice => ({
  code: "unknown-grader",
  severity: "warning",
  message: `Task "${task}" names the grader "${id}", which does not exist, so it is ungraded.`,
  remedy: `Name one of ${[...graders.keys()].join(", ")}.`,
});

const misstated = (stated: number, value: number, { id }: Metric, { task }: Task, headline: boolean): Notice => ({
  code: headline ? "reward-mismatch" : "measure-mismatch",
  severity: headline ? "error" : "warning",
  message: `Task "${task}" states ${Number(stated.toFixed(4))} for ${id}, but redoing it gives ${Number(value.toFixed(4))}.`,
  remedy: "Upload the files as the harness wrote them, and check that the key is the dataset that it ran on.",
});

const outOfRange = (value: number, { id, range }: Metric, { task }: Task): Notice => ({
  code: "out-of-range",
  severity: "warning",
  message: `Task "${task}" has ${value} for ${id}, which runs from ${range?.join(" to ")}, so it is ungraded.`,
  remedy: "If that is a percentage, write it as a fraction.",
});
