import { UNDECLARED } from "@/lib/core/benchmarks/longmemeval";
import { Cause, type CauseCounts, type Key, type Step } from "@/lib/core/bundle";
import { type Diagnosis, diagnose } from "@/lib/core/diagnosis";
import type { Scored, Scorer } from "@/lib/core/scoring";
import { type PackWriter, storedLine } from "@/lib/local/pack";
import { withoutCredentials } from "./credentials";
import { lastStepsAsked, unmatched } from "./episode-checks";
import type { EpisodeId } from "./episode-id";
import { Episodes } from "./episodes";
import { type EpisodeJob, type EpisodeSteps, type ProcessedEpisode, placed, processEpisode } from "./process-episode";
import { TaskSpool } from "./task-spool";

export type MatcherWork = {
  scorer: Scorer;
  /** Null where only the report is wanted. A task that passed is then not diagnosed, as it has no cause. */
  writer: PackWriter | null;
  key: Key | null;
  vocabulary: number | undefined;
  /** The run is known to have no steps, so no task need wait for them. */
  stepless: boolean;
};

/** Brings graded tasks and their episodes together, has each episode processed, and puts the outcome in the pack. */
export class EpisodeMatcher {
  private readonly spool = new TaskSpool();
  private readonly episodes: Episodes;
  private readonly causes = new Map<Cause, number>();
  private lastAsked: Map<string, number> | undefined;
  private unasked: EpisodeId | undefined;
  private tasks = 0;

  constructor(private readonly work: MatcherWork) {
    this.episodes = new Episodes(work.key, work.vocabulary);
  }

  addTask(scored: Scored): void {
    const { writer } = this.work;
    const { track, graded, score } = scored;
    const n = this.tasks++;
    const status = graded?.outcome ?? "ungraded";
    const needsDiagnosis = status === "failed" || (status === "passed" && writer !== null);
    const awaited = this.awaitedBy(scored);
    let line: string | undefined;
    if (writer || needsDiagnosis) {
      const result = withoutCredentials(scored.result);
      const task = scored.task === scored.result ? result : withoutCredentials(scored.task);
      const extracted = withoutCredentials(graded?.extracted);
      const diagnosis =
        needsDiagnosis && !awaited ? diagnose({ task, result, extracted, failed: status === "failed" }) : null;
      if (diagnosis) this.count(diagnosis);
      line = writer?.addTask(
        { track, task, result, status, score, scores: graded?.scores ?? {}, extracted },
        diagnosis && placed(diagnosis),
      );
      if (awaited) line ??= storedLine({ task, result, extracted });
    }
    if (awaited)
      this.spool.add(awaited, { n, track, id: scored.task.task, status, line: (needsDiagnosis && line) || null });
  }

  async addStep(step: Step): Promise<void> {
    const ended = this.episodes.add(step);
    if (ended) await this.addRecorded(ended);
  }

  /** Returns the failures by cause. */
  async finish(): Promise<CauseCounts> {
    const last = this.episodes.end();
    if (last) await this.addRecorded(last);
    const stepless = this.spool.episodes();
    if (this.unasked && stepless[0]) this.work.scorer.findings.add(unmatched(this.unasked, stepless[0]));
    for (const waiting of stepless)
      await this.store(processEpisode(this.jobFor(waiting, this.episodes.fromKey(waiting), null)));
    return Object.fromEntries(
      Cause.options.flatMap((cause) => (this.causes.has(cause) ? [[cause, this.causes.get(cause)]] : [])),
    );
  }

  close(): void {
    this.spool.close();
  }

  /** The task's episode, if that may yet have steps. */
  private awaitedBy({ track, task, result }: Scored): EpisodeId | null {
    const { key, stepless } = this.work;
    if (task.episode === undefined || (stepless && !key?.sessions.size)) return null;
    const episode = { id: task.episode, trial: result.trial ?? 0 };
    return this.episodes.ask(episode, task !== result || track === UNDECLARED) || !stepless ? episode : null;
  }

  private async addRecorded(episode: EpisodeSteps): Promise<void> {
    const { key, scorer, writer } = this.work;
    const { id, trial } = episode;
    this.lastAsked ??= key ? lastStepsAsked(key) : undefined;
    const inKey = this.lastAsked ? { lastAsked: this.lastAsked.get(id) } : null;
    const processed = processEpisode(this.jobFor(episode, episode, inKey));
    const { tasks, misfit, compression } = processed;
    if (misfit) scorer.findings.add(misfit);
    else if (tasks.length === 0) this.unasked ??= { id, trial };
    for (const task of tasks) {
      const scores = compression !== null && scorer.addCompression(task.track, task.id, trial, compression);
      if (scores) writer?.setScores(task, scores);
    }
    await this.store(processed);
  }

  private jobFor(id: EpisodeId, episode: EpisodeSteps | null, inKey: EpisodeJob["inKey"]): EpisodeJob {
    const { vocabulary, writer } = this.work;
    return { episode, tasks: this.spool.take(id), vocabulary, inKey, encode: writer !== null };
  }

  private async store({ tasks, notices, encoded }: ProcessedEpisode): Promise<void> {
    const { scorer, writer } = this.work;
    for (const notice of notices) scorer.findings.add(notice);
    if (encoded) await writer?.addEpisode(encoded);
    for (const task of tasks) {
      if (!task.diagnosis) continue;
      this.count(task.diagnosis.diagnosis);
      writer?.setDiagnosis(task, task.diagnosis);
    }
  }

  private count({ cause }: Diagnosis): void {
    if (cause) this.causes.set(cause, (this.causes.get(cause) ?? 0) + 1);
  }
}
