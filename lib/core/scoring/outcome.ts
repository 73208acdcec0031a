import { type Dispute, type Miss, type Result, type Task, textOf } from "@/lib/core/bundle";
import { type Grade, PASS_MARK } from "./graders/grader";
import { isErrorMessage, isRefusal, passesWith } from "./match";

/** A wording miss is right by `match`, though its track's own rule scores it low. It is no failure. */
export type Outcome = { status: "passed" | "wording-miss" | "failed" | "ungraded"; miss?: Miss; dispute?: Dispute };

/** All that speaks for or against one answer. Each is absent where the run or the track has none. */
export type Evidence = {
  /** The verdict of the server's own judge. */
  server?: number;
  /** The headline metric, where the server redid it by the benchmark's own rule. */
  redone?: number;
  match: Grade | null;
  /** The verdict that came with the upload. */
  uploaded?: number;
  /** The grade by the track's own grader. */
  own: Grade | null;
  /** The score on the track's headline metric. */
  headline?: number;
};

const passes = (score: number | undefined): boolean | undefined =>
  score === undefined ? undefined : score >= PASS_MARK;

/** The best evidence decides: the server's judge, or else `match` together with the uploaded verdict, or else the score. */
function isRight({ server, redone, match, uploaded, own }: Evidence): boolean | undefined {
  if (own?.measures.violation) return false;
  const decided = passes(server ?? redone);
  if (decided !== undefined) return decided;
  if (!match) return passes(uploaded ?? own?.measures.score);
  const right = match.measures.score === 1;
  return uploaded === undefined ? right : passesWith({ right, unsure: match.unsure }, uploaded >= PASS_MARK);
}

/** The miss of an answer that gives nothing to grade: a blank, a refusal or an error message. */
export function nonAnswerIn({ answer }: Result): "refused" | "error" | undefined {
  if (answer === undefined || typeof answer === "object") return undefined;
  const text = textOf(answer);
  if (isErrorMessage(text)) return "error";
  return !text.trim() || isRefusal(text) ? "refused" : undefined;
}

function missOf(result: Result, task: Task, { match, own }: Evidence): Miss {
  if (match) return match.miss ?? "wrong";
  if (own?.measures.violation) return "wrong";
  if (task.unanswerable) return "should-decline";
  return nonAnswerIn(result) ?? (own?.measures.score ? "incomplete" : "wrong");
}

function disputeIn({ match, uploaded }: Evidence): Dispute | undefined {
  if (!match || uploaded === undefined || passes(match.measures.score) === passes(uploaded)) return undefined;
  return passes(uploaded) ? "judge-only" : "match-only";
}

/** Whether an answer passed, and if not, what kind of wrong it is. */
export function outcomeOf(result: Result, task: Task, evidence: Evidence): Outcome {
  const right = isRight(evidence);
  if (right === undefined) return { status: "ungraded" };
  const dispute = disputeIn(evidence);
  if (!right) return { status: "failed", miss: missOf(result, task, evidence), dispute };
  const { server, uploaded, match, headline } = evidence;
  const byMatchAlone = match !== null && (server ?? uploaded) === undefined;
  return { status: byMatchAlone && passes(headline) === false ? "wording-miss" : "passed", dispute };
}
