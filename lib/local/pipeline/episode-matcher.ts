import { type Key, type Notice, type Place, retrievedChars, textOf } from "@/lib/core/bundle";
import type { Admitted, Gradable, Scorer } from "@/lib/core/scoring";
import { bytesIn } from "@/lib/local/files/spans";
import { type PackWriter, RowMaker } from "@/lib/local/pack";
import { unmatched } from "./episode-checks";
import type { EpisodeId } from "./episode-id";
import { Episodes, type StepRecord } from "./episodes";
import { type Explained, hasOwnEvidence } from "./examine";
import { type Counted, FailureTally } from "./failure-tally";
import { countedAs, type GradedTask, gradeTasks, type TaskToGrade } from "./grade-tasks";
import type { Job, JobSettings } from "./job";
import { JobQueue } from "./job-queue";
import type { StoredOpinions } from "./opinions";
import { type EpisodeToProcess, type ProcessedEpisode, processEpisodes } from "./process-episodes";
import { TaskSpool } from "./task-spool";

export type MatcherWork = Pick<JobSettings, "vocabulary" | "isLimited"> & {
  scorer: Scorer;
  /** Null where only the report is wanted. */
  writer: PackWriter | null;
  key: Key | null;
  /** The track whose tasks the key does not grade, though they are its own. */
  borrowingTrack: string | undefined;
  /** The run is known to have no steps, so no task need wait for them. */
  stepless: boolean;
  opinions: StoredOpinions | undefined;
  scratch: string | undefined;
};

const GRADING: Job<TaskToGrade, GradedTask> = { name: "gradeTasks", run: gradeTasks };
const PROCESSING: Job<EpisodeToProcess, ProcessedEpisode> = { name: "processEpisodes", run: processEpisodes };

/** What any task or episode is taken to weigh, besides its long texts. */
const LEAST_CHARS = 500;
/** An episode that waits on disk counts for no more than this, so that several long ones can be under way. */
const MOST_EPISODE_CHARS = 4e6;

const charsOf = ({ task, result: { answer, retrieved = [] } }: Gradable): number =>
  LEAST_CHARS + (task.question?.length ?? 0) + textOf(answer).length + retrievedChars(retrieved);

/** Has tasks graded, brings them and their episodes together, has those processed, and puts it all in the pack. */
export class EpisodeMatcher {
  private readonly spool: TaskSpool;
  private readonly episodes: Episodes;
  readonly queue: JobQueue;
  private readonly failures = new FailureTally();
  private unasked: EpisodeId | undefined;
  private episodeCount = 0;
  taskCount = 0;
  /** Whether any episode so far has a belief entropy. */
  hasEntropy = false;

  constructor(private readonly work: MatcherWork) {
    const { key, vocabulary, isLimited, writer, opinions } = work;
    const settings = { vocabulary, isLimited, encode: writer !== null, opinions: opinions?.known };
    this.spool = new TaskSpool(work.scratch);
    this.episodes = new Episodes(key, settings);
    this.queue = new JobQueue(settings, writer);
  }

  /** Most tasks only join a batch, and then there is nothing to wait for. */
  addTask(admitted: Admitted): Promise<void> | undefined {
    const { scorer } = this.work;
    const { line } = admitted;
    if (!line) return void this.queue.inTurn(() => scorer.count(admitted, null));
    const n = this.taskCount++;
    const awaited = this.awaitedBy(line);
    const item = { n, line, isAwaited: awaited !== null };
    return this.queue.add(
      GRADING,
      item,
      { chars: charsOf(line), isPortable: true },
      ({ graded, explained, waiting }) => {
        scorer.count(admitted, graded);
        if (awaited && waiting) this.spool.add(awaited, waiting);
        else this.countFailure(countedAs(line, graded), explained);
      },
    );
  }

  addNotice(notice: Notice, place: Place): void {
    this.queue.inTurn(() => this.work.scorer.findings.add(notice, place));
  }

  async addStep(record: StepRecord): Promise<void> {
    const ended = this.episodes.add(record);
    if (ended) await this.addRecorded(ended);
  }

  async finish(): Promise<FailureTally> {
    const last = this.episodes.end();
    if (last) await this.addRecorded(last);
    await this.queue.drain();
    const stepless = this.spool.episodes();
    if (this.unasked && stepless[0]) this.work.scorer.findings.add(unmatched(this.unasked, stepless[0]));
    for (const waiting of stepless)
      await this.process(waiting, this.episodes.fromKey(waiting), null, (processed) => this.countEpisode(processed));
    await this.queue.drain();
    return this.failures;
  }

  close(): void {
    this.spool.close();
  }

  /** The task's episode, if that may yet have steps. */
  private awaitedBy({ track, task, result }: Gradable): EpisodeId | null {
    const { key, stepless, borrowingTrack, writer } = this.work;
    if (task.episode === undefined || (stepless && !key?.sessions.size)) return null;
    // The conversation alone changes nothing in a report.
    if (stepless && !writer && key?.sessions.areOnlyTalk && !hasOwnEvidence(task, result)) return null;
    const episode = { id: task.episode, trial: result.trial ?? 0 };
    return this.episodes.ask(episode, task !== result || track === borrowingTrack) || !stepless ? episode : null;
  }

  private async addRecorded(steps: NonNullable<EpisodeToProcess["steps"]>): Promise<void> {
    const { key, scorer, writer } = this.work;
    const { id, trial } = steps;
    // Its tasks may not all have reached the spool.
    if (this.queue.holds(GRADING)) await this.queue.drain();
    const inKey = key && { lastAsked: key.lastAsked.get(id) };
    await this.process({ id, trial }, steps, inKey, (processed) => {
      const { tasks, misfit, compression, hasEntropy } = processed;
      this.hasEntropy ||= hasEntropy;
      if (misfit) scorer.findings.add(misfit);
      else if (tasks.length === 0) this.unasked ??= { id, trial };
      const rows = new RowMaker();
      for (const task of tasks) {
        const scores = compression !== null && scorer.addCompression(task.track, task.id, trial, compression);
        if (scores) rows.setScores(task.n, scores);
      }
      writer?.write(rows.finish());
      this.countEpisode(processed);
    });
  }

  private async process(
    id: EpisodeId,
    steps: EpisodeToProcess["steps"],
    inKey: EpisodeToProcess["inKey"],
    use: (processed: ProcessedEpisode) => void,
  ): Promise<void> {
    const tasks = this.spool.take(id);
    const unread = steps && "lines" in steps ? steps : null;
    const isPortable = !steps || unread !== null;
    const chars = Math.min(
      LEAST_CHARS + bytesIn(tasks) + bytesIn(unread?.lines ?? unread?.sessions),
      MOST_EPISODE_CHARS,
    );
    await this.queue.add(PROCESSING, { n: this.episodeCount++, steps, tasks, inKey }, { chars, isPortable }, use);
  }

  private countEpisode({ tasks, notices }: ProcessedEpisode): void {
    for (const notice of notices) this.work.scorer.findings.add(notice);
    for (const task of tasks) this.countFailure(task, task.explained);
  }

  private countFailure(task: Counted, explained: Explained | null): void {
    this.failures.add(task, explained);
    if (explained?.unanswered) this.work.opinions?.want(explained.unanswered);
  }
}
