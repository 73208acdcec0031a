import { setImmediate as letOthersRun } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { judgeVersion } from "@/lib/local/models/judge";
import { promptOf, type Question, questionKey, tokensIn } from "@/lib/local/models/question";
import { PUBLIC_RUNS } from "@/lib/site/publication";
import { catalog } from "@/lib/site/store/catalog";
import { DamagedFile } from "@/lib/site/store/intact-blobs";
import { findReplies } from "@/lib/site/store/judge-replies";
import { openPack, packIdOf } from "@/lib/site/store/packs";
import { type Assignment, type JudgedBy, SUBJECTS } from "./subjects";

/** `sent` says whether anything of the run may go to the endpoint. */
type Candidate = { run: string; scoring: string; pack: string; keyed: boolean; sent: boolean; judgedBy: JudgedBy };

export type Survey = {
  /** The runs that may be sent. */
  runs: Candidate[];
  /** The tokens of prompts, by hash: those with no reply, and those whose reply is unreadable. */
  unasked: Map<string, number>;
  unreadable: Map<string, number>;
  /** The prompts whose readable reply no scoring holds yet. */
  readable: Set<string>;
  /** The runs whose figures would change if they were scored again now. */
  stale: string[];
};

/** The longest that a survey keeps the server from other requests. */
const LONGEST_TURN_MS = 20;

export async function candidatesOf(assignment: Assignment): Promise<Candidate[]> {
  const { kind, benchmark, track, drafts } = assignment;
  const onTrack = { benchmark: benchmark.id, track: track.id };
  const summaries = await catalog().trackSummary.findMany({
    where: { ...onTrack, scoring: { currentOf: { isNot: null } } },
    select: { keyVersionId: true, report: true, scoring: { select: { id: true, runId: true, packId: true } } },
    orderBy: { scoring: { createdAt: "asc" } },
  });
  const listed = drafts ? { withdrawnAt: null, takenDownAt: null } : PUBLIC_RUNS;
  const sent = await catalog().run.findMany({
    where: { ...listed, supersededById: null, current: { tracks: { some: onTrack } } },
    select: { id: true },
  });
  const ids = new Set(sent.map(({ id }) => id));
  const candidates: Candidate[] = [];
  for (const { scoring, keyVersionId, report } of summaries) {
    const [run, pack] = [scoring.runId, packIdOf(scoring)];
    const judgedBy = await SUBJECTS[kind].judgedBy({ pack, report }, assignment);
    candidates.push({ run, scoring: scoring.id, pack, keyed: keyVersionId !== null, sent: ids.has(run), judgedBy });
  }
  return candidates;
}

/** The questions to which a run's scoring holds no reply from this model, each with the hash of its prompt. */
async function* openQuestions(run: Candidate, assignment: Assignment): AsyncGenerator<[string, Question]> {
  const pack = await openPack(run.pack);
  if (!pack)
    throw new DamagedFile(`The tasks of run ${run.run} are lost or damaged. \`memboard check\` rebuilds them.`);
  let resumedAt = performance.now();
  for (const questions of SUBJECTS[assignment.kind].openQuestions(pack, run, assignment)) {
    for (const question of questions) yield [questionKey(assignment.model, question), question];
    if (performance.now() - resumedAt < LONGEST_TURN_MS) continue;
    await letOthersRun();
    resumedAt = performance.now();
  }
}

type OpenPrompt = Pick<Question, "isReadable"> & { tokens: number };

/**
 * A scoring never changes, so its pack is read once for each judge. Sizes are in tokens, since `isReadable` may hold a
 * prompt's text.
 */
const openPrompts = new LRUCache<string, Map<string, OpenPrompt>, [Candidate, Assignment]>({
  maxSize: 60_000_000,
  sizeCalculation: (prompts) => [...prompts.values()].reduce((sum, { tokens }) => sum + tokens, 1),
  ignoreFetchAbort: true,
  async fetchMethod(_name, _stale, { context }) {
    const prompts = new Map<string, OpenPrompt>();
    for await (const [hash, question] of openQuestions(...context))
      prompts.set(hash, { isReadable: question.isReadable, tokens: tokensIn(promptOf(question)) });
    return prompts;
  },
});

/** What is left to do on a track. It calls no model. */
export async function surveyTrack(assignment: Assignment): Promise<Survey> {
  const { kind, benchmark, track, model } = assignment;
  const survey: Survey = { runs: [], unasked: new Map(), unreadable: new Map(), readable: new Set(), stale: [] };
  for (const run of await candidatesOf(assignment)) {
    let isStale = run.judgedBy === "other";
    if (run.sent) {
      survey.runs.push(run);
      const name = JSON.stringify([kind, run.scoring, track.id, model, judgeVersion(benchmark, track)]);
      const prompts = await openPrompts.forceFetch(name, { context: [run, assignment] });
      const replies = await findReplies([...prompts.keys()]);
      for (const [hash, { isReadable, tokens }] of prompts) {
        const reply = replies.get(hash);
        if (reply === undefined) survey.unasked.set(hash, tokens);
        else if (!isReadable(reply)) survey.unreadable.set(hash, tokens);
        else {
          survey.readable.add(hash);
          isStale = true;
        }
      }
      await letOthersRun();
    }
    if (isStale) survey.stale.push(run.run);
  }
  return survey;
}

/** The survey's unasked prompts, each once, from the oldest scoring on, and no more than `most`. */
export async function* unaskedQuestions(
  assignment: Assignment,
  { runs, unasked }: Survey,
  most: number,
): AsyncGenerator<Question> {
  const wanted = new Set([...unasked.keys()].slice(0, Math.max(0, most)));
  for (const run of runs) {
    // A run may have been deleted while the job worked on those before it.
    if (wanted.size === 0 || !(await catalog().scoring.count({ where: { id: run.scoring } }))) continue;
    for await (const [hash, question] of openQuestions(run, assignment)) if (wanted.delete(hash)) yield question;
  }
}
