import type { Key, Step } from "@/lib/core/bundle";
import type { Scored, Scorer } from "@/lib/core/scoring";
import { type Examination, type PackWriter, storedLine } from "@/lib/local/pack";
import { maskedId, maskedPair, withoutCredentials } from "./credentials";
import { lastStepsAsked, unmatched } from "./episode-checks";
import type { EpisodeId } from "./episode-id";
import { Episodes } from "./episodes";
import { bearsOnReport, examine } from "./examine";
import { FailureTally } from "./failure-tally";
import { consultationOn, type StoredOpinions } from "./opinions";
import { type EpisodeJob, type EpisodeSteps, type ProcessedEpisode, processEpisode } from "./process-episode";
import { TaskSpool } from "./task-spool";

export type MatcherWork = {
  scorer: Scorer;
  /** Null where only the report is wanted. */
  writer: PackWriter | null;
  key: Key | null;
  /** The track whose tasks the key does not grade, though they are its own. */
  borrowingTrack: string | undefined;
  vocabulary: number | undefined;
  /** The run is known to have no steps, so no task need wait for them. */
  stepless: boolean;
  opinions: StoredOpinions | undefined;
};

/** Brings graded tasks and their episodes together, has each episode processed, and puts the outcome in the pack. */
export class EpisodeMatcher {
  private readonly spool = new TaskSpool();
  private readonly episodes: Episodes;
  private readonly failures = new FailureTally();
  private lastAsked: Map<string, number> | undefined;
  private unasked: EpisodeId | undefined;
  private tasks = 0;
  /** Whether any episode so far has a belief entropy. */
  hasEntropy = false;

  constructor(private readonly work: MatcherWork) {
    this.episodes = new Episodes(work.key, work.vocabulary);
  }

  addTask(scored: Scored): void {
    const { writer, opinions } = this.work;
    const { track, graded, score } = scored;
    const n = this.tasks++;
    const { status, miss = null, dispute } = graded?.outcome ?? { status: "ungraded" };
    const row = { track, status, miss, ability: scored.task.ability ? maskedId(scored.task.ability) : null };
    const awaited = this.awaitedBy(scored);
    const failed = status === "failed";
    const isWanted = (failed && writer !== null) || bearsOnReport({ task: scored.task, result: scored.result, failed });
    const isExamined = status !== "ungraded" && (isWanted || awaited !== null);
    let line: string | undefined;
    let examined: Examination | null = null;
    if (writer || isExamined) {
      const { task, result, isAsked } = maskedPair(scored.task, scored.result);
      const extracted = withoutCredentials(graded?.extracted, isAsked);
      const answered = { task, result, extracted, failed };
      if (isExamined && !awaited) examined = examine(answered, undefined, consultationOn(track, opinions?.known));
      opinions?.want(examined?.unanswered ?? []);
      const scores = graded?.scores ?? {};
      line = writer?.addTask({ track, task, result, status, score, scores, miss, dispute, extracted }, examined);
      if (awaited) line ??= storedLine({ task, result, extracted });
    }
    if (awaited) this.spool.add(awaited, { ...row, n, id: scored.task.task, line: (isExamined && line) || null });
    else this.failures.add(row, examined);
  }

  async addStep(step: Step): Promise<void> {
    const ended = this.episodes.add(step);
    if (ended) await this.addRecorded(ended);
  }

  async finish(): Promise<FailureTally> {
    const last = this.episodes.end();
    if (last) await this.addRecorded(last);
    const stepless = this.spool.episodes();
    if (this.unasked && stepless[0]) this.work.scorer.findings.add(unmatched(this.unasked, stepless[0]));
    for (const waiting of stepless)
      await this.store(processEpisode(this.jobFor(waiting, this.episodes.fromKey(waiting), null)));
    return this.failures;
  }

  close(): void {
    this.spool.close();
  }

  /** The task's episode, if that may yet have steps. */
  private awaitedBy({ track, task, result }: Scored): EpisodeId | null {
    const { key, stepless, borrowingTrack } = this.work;
    if (task.episode === undefined || (stepless && !key?.sessions.size)) return null;
    const episode = { id: task.episode, trial: result.trial ?? 0 };
    return this.episodes.ask(episode, task !== result || track === borrowingTrack) || !stepless ? episode : null;
  }

  private async addRecorded(episode: EpisodeSteps): Promise<void> {
    const { key, scorer, writer } = this.work;
    const { id, trial } = episode;
    this.lastAsked ??= key ? lastStepsAsked(key) : undefined;
    const inKey = this.lastAsked ? { lastAsked: this.lastAsked.get(id) } : null;
    const processed = processEpisode(this.jobFor(episode, episode, inKey));
    const { tasks, misfit, compression, hasEntropy } = processed;
    this.hasEntropy ||= hasEntropy;
    if (misfit) scorer.findings.add(misfit);
    else if (tasks.length === 0) this.unasked ??= { id, trial };
    for (const task of tasks) {
      const scores = compression !== null && scorer.addCompression(task.track, task.id, trial, compression);
      if (scores) writer?.setScores(task, scores);
    }
    await this.store(processed);
  }

  private jobFor(id: EpisodeId, episode: EpisodeSteps | null, inKey: EpisodeJob["inKey"]): EpisodeJob {
    const { vocabulary, writer, opinions } = this.work;
    return {
      episode,
      tasks: this.spool.take(id),
      vocabulary,
      inKey,
      encode: writer !== null,
      opinions: opinions?.known,
    };
  }

  private async store({ tasks, notices, encoded }: ProcessedEpisode): Promise<void> {
    const { scorer, writer, opinions } = this.work;
    for (const notice of notices) scorer.findings.add(notice);
    if (encoded) await writer?.addEpisode(encoded);
    for (const task of tasks) {
      this.failures.add(task, task.examined);
      opinions?.want(task.examined?.unanswered ?? []);
      if (task.examined) writer?.setExamination(task.n, task.examined);
    }
  }
}
