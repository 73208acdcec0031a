import type { Gradable } from "@/lib/core/scoring";
import { type Graded, gradeResult } from "@/lib/core/scoring/grade";
import { RowMaker, storedLine } from "@/lib/local/pack/rows";
import { maskedId, maskedPair, withoutCredentials } from "./credentials";
import { bearsOnReport, type Explained, examine, explainedBy } from "./examine";
import type { Counted } from "./failure-tally";
import type { JobInput, JobOutput, JobSettings } from "./job";
import { consultationOn } from "./opinions";
import { waitingLine } from "./waiting-task";

/** `n` is its position in the upload. It `isAwaited` if its episode may yet have steps, so that diagnosis must wait. */
export type TaskToGrade = { n: number; line: Gradable; isAwaited: boolean };

export type GradedTask = {
  /** Null where the line answers no known task. */
  graded: Graded | null;
  explained: Explained | null;
  /** Its line for the spool, if it is awaited. */
  waiting: string | null;
};

/** A line that is in no figure is ungraded, whatever its grade. */
const countedOutcome = (line: Gradable, graded: Graded | null): Graded["outcome"] =>
  (line.counts && graded?.outcome) || { status: "ungraded" };

export function countedAs(line: Gradable, graded: Graded | null): Counted {
  const { status, miss = null } = countedOutcome(line, graded);
  const { ability } = line.task;
  return { track: line.track, status, miss, ability: ability ? maskedId(ability) : null };
}

/** Grades results, diagnoses those that wait for no episode, and makes their rows of the pack. */
export function gradeTasks({ items, settings }: JobInput<TaskToGrade>): JobOutput<GradedTask> {
  const rows = settings.encode ? new RowMaker() : null;
  return { outcomes: items.map((item) => gradeTask(item, settings, rows)), rows: rows?.finish() };
}

function gradeTask({ n, line, isAwaited }: TaskToGrade, { opinions }: JobSettings, rows: RowMaker | null): GradedTask {
  const { track, rules } = line;
  const graded = rules && gradeResult(line.asUploaded, line.task, rules.track, rules.metrics, line.serverVerdict);
  const counted = line.counts ? graded : null;
  const { status, miss = null, dispute } = countedOutcome(line, graded);
  const failed = status === "failed";
  const isWanted = (failed && rows !== null) || bearsOnReport({ task: line.task, result: line.result, failed });
  const isExamined = status !== "ungraded" && (isWanted || isAwaited);
  const waitingWith = (stored: string | null): string | null =>
    isAwaited ? waitingLine({ n, id: line.task.task, ...countedAs(line, graded) }, stored) : null;
  if (!rows && !isExamined) return { graded, explained: null, waiting: waitingWith(null) };

  const { task, result, isAsked } = maskedPair(line.task, line.result);
  const extracted = withoutCredentials(counted?.extracted, isAsked);
  const examined =
    isExamined && !isAwaited
      ? examine({ task, result, extracted, failed }, undefined, consultationOn(track, opinions))
      : null;
  const scores = counted?.scores ?? {};
  const score = (rules && scores[rules.track.metrics[0]]) ?? null;
  const packed = rows?.addTask(n, { track, task, result, status, score, scores, miss, dispute, extracted }, examined);
  const stored = isExamined && isAwaited ? (packed ?? storedLine({ task, result, extracted })) : null;
  return { graded, explained: examined && explainedBy(examined), waiting: waitingWith(stored) };
}
