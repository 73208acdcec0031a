import type { Benchmark, Track } from "@/lib/core/benchmarks";
import type { BundleRecord, JudgeName, Result, Task, Verdict } from "@/lib/core/bundle";
import type { ScorerOptions } from "@/lib/core/scoring";
import { assignResult } from "@/lib/core/scoring/assignment";
import { type Judgement, type JudgeRequest, judgeRequest } from "@/lib/core/scoring/judge";
import { backgroundOf, withBackground } from "@/lib/core/scoring/judge/background";
import type { Pack, TaskLines, TaskRow } from "@/lib/local/pack";
import { maskedPair } from "./credentials";
import type { StoredOpinions } from "./opinions";
import type { RunWork } from "./score-run";

export type Asked = { model: string; request: JudgeRequest };

/** All that scoring knows of the server's judge: replies that were stored earlier. It cannot call a model. */
export type StoredJudge = {
  /** Null for a track that is not judged. */
  nameOn(benchmark: Benchmark, track: Track): JudgeName | null;
  judgements(asked: readonly Asked[]): Promise<(Judgement | null)[]>;
  opinions?: StoredOpinions;
};

/** A track of one run. `keyed` says whether a key graded it. */
export type JudgedTrack = { benchmark: Benchmark; track: Track; keyed: boolean };

const BATCH = 200;

function requestOn(benchmark: Benchmark, track: Track, task: Task, result: Result): JudgeRequest | null {
  if ("excluded" in task && task.excluded !== undefined) return null;
  return judgeRequest({ benchmark, track, task, result, background: backgroundOf(task) });
}

/** What the judge is asked about a task in a pack: the very request that scoring looks up. */
export function requestOf({ benchmark, track, keyed }: JudgedTrack, { task, result }: TaskLines): JudgeRequest | null {
  const isUnknown = keyed && task === result;
  return result && !isUnknown ? requestOn(benchmark, track, task, result) : null;
}

export function* requestsIn(
  pack: Pack,
  on: JudgedTrack,
  wanted: (row: TaskRow) => boolean = () => true,
): Generator<JudgeRequest> {
  for (const row of pack.rows({ track: on.track.id })) {
    const request = wanted(row) && requestOf(on, pack.lines(row));
    if (request) yield request;
  }
}

type Graded = Pick<RunWork, "records" | "rules" | "opinions">;
type ResultRecord = Extract<BundleRecord, { kind: "result" }>;

/** Holds results back a batch at a time while their verdicts are looked up, since grading itself never waits. */
export function withStoredVerdicts({ records, rules }: Graded, judge: StoredJudge | undefined): Graded {
  if (!judge) return { records, rules };
  const { benchmark } = rules;
  const verdicts = new WeakMap<Result, Verdict>();
  const names = new Map<string, JudgeName | null>();
  const nameOn = (track: Track): JudgeName | null => {
    if (!names.has(track.id)) names.set(track.id, judge.nameOn(benchmark, track));
    return names.get(track.id) ?? null;
  };

  const askedAbout = ({ result, place }: ResultRecord): (Asked & { result: Result })[] => {
    const placed = assignResult(result, place, rules);
    const name = placed.by !== "nobody" && nameOn(placed.track);
    if (!name) return [];
    // As the pack has them, which is also how they were sent.
    const masked = maskedPair(withBackground(placed, rules), result);
    const request = requestOn(benchmark, placed.track, masked.task, masked.result);
    return request ? [{ model: name.model, request, result }] : [];
  };

  const lookUp = async (batch: ResultRecord[]): Promise<ResultRecord[]> => {
    const asked = batch.flatMap(askedAbout);
    const judgements = await judge.judgements(asked);
    for (const [at, { result }] of asked.entries()) {
      const judgement = judgements[at];
      if (judgement) verdicts.set(result, judgement.verdict);
    }
    return batch;
  };

  async function* judged(): AsyncGenerator<BundleRecord> {
    const held: ResultRecord[] = [];
    for await (const record of records()) {
      if (record.kind === "result") held.push(record);
      // A step must not overtake the tasks of its episode.
      if (held.length >= (record.kind === "step" ? 1 : BATCH)) yield* await lookUp(held.splice(0));
      if (record.kind !== "result") yield record;
    }
    yield* await lookUp(held);
  }

  const serverJudge: ScorerOptions["serverJudge"] = { nameOn, verdictOn: (result) => verdicts.get(result) };
  return { records: judged, rules: { ...rules, serverJudge }, opinions: judge.opinions };
}
