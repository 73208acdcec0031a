import { UNDECLARED } from "@/lib/core/benchmarks/longmemeval";
import { Cause, type CauseCounts, type Key, type Step } from "@/lib/core/bundle";
import { type AnsweredTask, type Diagnosis, diagnose, EpisodeRecord } from "@/lib/core/diagnosis";
import type { Scored, Scorer } from "@/lib/core/scoring";
import { compressionOf, type Episode } from "@/lib/core/trace";
import { type PackWriter, type StoredTask, storedLine } from "@/lib/local/pack";
import { withoutCredentials } from "./credentials";
import { lastStepsAsked, misfitOf, unmatched, unusableProbes } from "./episode-checks";
import type { EpisodeId } from "./episode-id";
import { Episodes } from "./episodes";
import { TaskSpool } from "./task-spool";

export type TracerWork = {
  scorer: Scorer;
  /** Null where only the report is wanted. A task that passed is then not traced, as it has no cause. */
  writer: PackWriter | null;
  key: Key | null;
  vocabulary: number | undefined;
  /** The run is known to have no steps, so no task need wait for them. */
  stepless: boolean;
};

/** Brings graded tasks and their episodes together, diagnoses the tasks, and puts both in the pack. */
export class Tracer {
  private readonly spool = new TaskSpool();
  private readonly episodes: Episodes;
  private readonly causes = new Map<Cause, number>();
  private lastAsked: Map<string, number> | undefined;
  private unasked: EpisodeId | undefined;
  private tasks = 0;

  constructor(private readonly work: TracerWork) {
    this.episodes = new Episodes(work.key, work.vocabulary);
  }

  addTask(scored: Scored): void {
    const { writer } = this.work;
    const { track, graded, score } = scored;
    const n = this.tasks++;
    const status = graded?.outcome ?? "ungraded";
    const isTraced = status === "failed" || (status === "passed" && writer !== null);
    const awaited = this.awaitedBy(scored);
    let line: string | undefined;
    if (writer || isTraced) {
      const result = withoutCredentials(scored.result);
      const task = scored.task === scored.result ? result : withoutCredentials(scored.task);
      const extracted = withoutCredentials(graded?.extracted);
      const diagnosis =
        isTraced && !awaited ? this.diagnose({ task, result, extracted, failed: status === "failed" }) : null;
      line = writer?.addTask(
        { track, task, result, status, score, scores: graded?.scores ?? {}, extracted },
        diagnosis,
      );
      if (awaited) line ??= storedLine({ task, result, extracted });
    }
    if (awaited) this.spool.add(awaited, { n, track, id: scored.task.task, status, line: (isTraced && line) || null });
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
    for (const waiting of stepless) {
      const episode = this.episodes.fromKey(waiting);
      this.traceTasks(waiting, episode ? await this.store(episode) : undefined, null);
    }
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

  private async addRecorded(episode: Episode): Promise<void> {
    const { key, scorer } = this.work;
    const hasTasks = this.spool.has(episode);
    this.lastAsked ??= key ? lastStepsAsked(key) : undefined;
    const misfit = this.lastAsked && misfitOf(episode, this.lastAsked.get(episode.id), hasTasks);
    if (misfit) scorer.findings.add(misfit);
    else if (!hasTasks) this.unasked ??= { id: episode.id, trial: episode.trial };
    this.traceTasks(episode, await this.store(episode), compressionOf(episode));
  }

  private async store(replayed: Episode): Promise<EpisodeRecord> {
    const { scorer, writer } = this.work;
    for (const notice of unusableProbes(replayed)) scorer.findings.add(notice);
    // Probes are most of what there is to mask, and only a pack has any further use for them.
    if (!writer) for (const step of replayed.steps) step.probe = undefined;
    const episode = withoutCredentials(replayed);
    await writer?.addEpisode(episode);
    return new EpisodeRecord(episode);
  }

  private traceTasks(episode: EpisodeId, record: EpisodeRecord | undefined, compression: number | null): void {
    const { scorer, writer } = this.work;
    for (const row of this.spool.take(episode)) {
      const scores = compression !== null && scorer.addCompression(row.track, row.id, episode.trial, compression);
      if (scores) writer?.setScores(row, scores);
      const { result, task = result, extracted }: StoredTask = JSON.parse(row.line ?? "{}");
      if (!task || !result) continue;
      const diagnosis = this.diagnose({ task, result, extracted, failed: row.status === "failed" }, record);
      if (diagnosis) writer?.setDiagnosis(row, diagnosis, (from, to) => record?.sessionsBetween(from, to) ?? to - from);
    }
  }

  private diagnose(answered: AnsweredTask, record?: EpisodeRecord): Diagnosis | null {
    const diagnosis = diagnose(answered, record);
    if (diagnosis?.cause) this.causes.set(diagnosis.cause, (this.causes.get(diagnosis.cause) ?? 0) + 1);
    return diagnosis;
  }
}
