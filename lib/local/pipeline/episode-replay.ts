import type { Place, Step } from "@/lib/core/bundle";
import { type Episode, Replay } from "@/lib/core/trace";
import { type Spans, textsAt } from "@/lib/local/files/spans";
import { type SessionLines, sessionsIn } from "@/lib/local/held/session-lines";
import { parseStep } from "@/lib/local/importers/bundle/steps";
import type { EpisodeId } from "./episode-id";
import { requireSmallStep } from "./run-limits";

/** The records cannot be taken as they come: an episode's steps are scattered, or one of its tasks is late. */
export class OutOfOrder extends Error {}

/** Lines of a file of steps. `path` and `numbers` are for messages about them. */
export type StepLines = Spans & { path: string | null; numbers: Place["line"][] };

/** An episode before it is replayed: where its steps are, and the key's sessions for it. */
export type UnreadEpisode = EpisodeId & { lines: StepLines | null; sessions: SessionLines | null };

export type ReplaySettings = {
  /** The size of the probed model's vocabulary, which bounds the entropy. */
  vocabulary: number | undefined;
  /** Whether to refuse a step that is past a limit. */
  isLimited: boolean;
};

/** Replays a run's steps of one episode. The key's sessions supply the conversation wherever those leave it out. */
export class EpisodeReplay {
  private readonly replay: Replay;
  private readonly sessions: SessionLines | null;
  private parsedSessions: Step[] | undefined;
  /** The sessions that are still to come, by their number and their position, the next one last. */
  private readonly coming: { step: number; at: number }[];
  private lastStep = -Infinity;

  constructor(
    { id, trial, lines, sessions }: UnreadEpisode,
    private readonly settings: ReplaySettings,
  ) {
    this.replay = new Replay(id, trial, settings.vocabulary);
    this.sessions = sessions;
    const firstOfEach = new Map(sessions?.steps.map((step, at) => [step, { step, at }] as const).reverse());
    this.coming = [...firstOfEach.values()].sort((a, b) => b.step - a.step);
    if (!lines) return;
    let read = 0;
    for (const text of textsAt(lines)) {
      const place = { file: lines.path, line: lines.numbers[read++] };
      this.add(parseStep(text, place), place);
    }
  }

  add(step: Step, place: Place): void {
    const { replay, coming } = this;
    if (this.settings.isLimited) requireSmallStep(step, place);
    // A line's first fields may have named another episode than the whole line does.
    const isOwn = step.episode === replay.episode.id && (step.trial ?? 0) === replay.episode.trial;
    if (!isOwn || step.step <= this.lastStep) throw new OutOfOrder();
    this.lastStep = step.step;
    this.addSessionsBefore(step.step);
    const own = coming.at(-1)?.step === step.step ? coming.pop() : undefined;
    replay.add(own ? this.filledIn(step, own.at) : step);
  }

  end(): Episode {
    this.addSessionsBefore(Infinity);
    return this.replay.episode;
  }

  private addSessionsBefore(step: number): void {
    for (let next = this.coming.at(-1); next && next.step < step; next = this.coming.at(-1)) {
      const session = this.sessionAt(next.at);
      if (session) this.replay.add(session);
      this.coming.pop();
    }
  }

  private filledIn(step: Step, at: number): Step {
    const leftOut = this.sessions?.fields.filter((field) => step[field] === undefined) ?? [];
    const session = leftOut.length ? this.sessionAt(at) : undefined;
    return session ? { ...step, ...Object.fromEntries(leftOut.map((field) => [field, session[field]])) } : step;
  }

  /** Most steps that have a conversation leave nothing out, and then the key's sessions are never read. */
  private sessionAt(at: number): Step | undefined {
    this.parsedSessions ??= this.sessions ? sessionsIn(this.sessions) : [];
    return this.parsedSessions[at];
  }
}
