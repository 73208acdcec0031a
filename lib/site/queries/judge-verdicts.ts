import { setImmediate as breathe } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { trackOf } from "@/lib/core/benchmarks";
import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import type { JudgeName, MetricReport } from "@/lib/core/bundle";
import { clusterOf } from "@/lib/core/scoring";
import { PASS_MARK } from "@/lib/core/scoring/graders/grader";
import { gradeVerdict } from "@/lib/core/scoring/graders/outcomes";
import { readJudgement } from "@/lib/core/scoring/judge";
import { type Agreement, agreementOf, type VerdictPair } from "@/lib/core/scoring/judge/agreement";
import { questionKey } from "@/lib/local/models/question";
import type { Pack, TaskRow } from "@/lib/local/pack";
import { type JudgedTrack, requestOf } from "@/lib/local/pipeline/server-judge";
import { catalog } from "@/lib/site/store/catalog";
import { findReplies } from "@/lib/site/store/judge-replies";
import { packOf } from "./pack";
import type { RunView } from "./run";

export const VERDICT_LISTS = ["differ", "ungraded", "all"] as const;
export type VerdictList = (typeof VERDICT_LISTS)[number];

/** Both judges' marks for one trial of a task, from 0 to 1. */
type Marks = { id: string; trial: number; upload: number | null; server: number | null };
type Comparison = { agreement: Agreement | null; lists: Record<VerdictList, Marks[]> };

export type VerdictLine = Omit<Marks, "id" | "trial"> & {
  row: TaskRow;
  /** The whole reply, and the reason in it if it was readable. Null if none is stored. */
  reply: { text: string; reason: string | null; readable: boolean } | null;
};

export type Verdicts = Comparison & {
  track: string;
  judge: JudgeName;
  figure: MetricReport;
  linesOf(marks: readonly Marks[]): Promise<VerdictLine[]>;
};

const BREATHE_EVERY = 2000;

async function compare(pack: Pack, on: JudgedTrack): Promise<Comparison> {
  const lists: Comparison["lists"] = { differ: [], ungraded: [], all: [] };
  const pairs: VerdictPair[] = [];
  for (const row of pack.rows({ track: on.track.id })) {
    if ((row.n + 1) % BREATHE_EVERY === 0) await breathe();
    const detail = pack.detail(row);
    const server = row.scores[SERVER_JUDGE] ?? null;
    if (server === null && !requestOf(on, detail)) continue;
    const upload = gradeVerdict(detail.result?.verdict)?.measures.score ?? null;
    const marks = { id: row.id, trial: row.trial, upload, server };
    lists.all.push(marks);
    if (server === null) lists.ungraded.push(marks);
    if (server === null || upload === null) continue;
    const pair = { cluster: clusterOf(detail.task), upload: upload >= PASS_MARK, server: server >= PASS_MARK };
    pairs.push(pair);
    if (pair.upload !== pair.server) lists.differ.push(marks);
  }
  return { agreement: agreementOf(pairs), lists };
}

/** By scoring and track. A scoring never changes. */
const comparisons = new LRUCache<string, Comparison, [Pack, JudgedTrack]>({
  maxSize: 500_000,
  sizeCalculation: ({ lists }) => lists.all.length + 1,
  ignoreFetchAbort: true,
  fetchMethod: (_name, _stale, { context }) => compare(...context),
});

async function linesOf(pack: Pack, on: JudgedTrack, model: string, marks: readonly Marks[]): Promise<VerdictLine[]> {
  const asked = marks.flatMap(({ id, trial, ...both }) => {
    const row = pack.rowsWithId(id).find((one) => one.track === on.track.id && one.trial === trial);
    const request = row && requestOf(on, pack.detail(row));
    return row ? { ...both, row, form: request?.form, hash: request ? questionKey(model, request) : "" } : [];
  });
  const replies = await findReplies(asked.map(({ hash }) => hash));
  return asked.map(({ form, hash, ...line }) => {
    const text = replies.get(hash);
    if (text === undefined || !form) return { ...line, reply: null };
    const judgement = readJudgement(text, form);
    return { ...line, reply: { text, reason: judgement?.reason ?? null, readable: judgement !== null } };
  });
}

/** The tracks of a run that the server's judge has graded some of. */
export function judgedTracks({ scoring }: RunView): string[] {
  return scoring?.report.tracks.filter(({ metrics }) => metrics[SERVER_JUDGE]).map(({ track }) => track) ?? [];
}

/** The server's verdicts on a track beside the upload's. Null if it has given none. */
export async function findVerdicts(run: RunView, id: string): Promise<Verdicts | null> {
  const pack = await packOf(run);
  const { scoring } = run;
  const figure = scoring?.report.tracks.find(({ track }) => track === id)?.metrics[SERVER_JUDGE];
  const track = scoring && trackOf(scoring.benchmark, id);
  const judge = figure?.judge;
  if (!track || !judge) return null;
  const keyed = await catalog().trackSummary.count({
    where: { scoringId: scoring.id, track: id, keyVersionId: { not: null } },
  });
  const on = { benchmark: scoring.benchmark, track, keyed: keyed > 0 };
  const comparison = await comparisons.forceFetch(`${scoring.id} ${id}`, { context: [pack, on] });
  return { ...comparison, track: id, judge, figure, linesOf: (marks) => linesOf(pack, on, judge.model, marks) };
}
