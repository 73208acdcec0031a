import type { KeyLine, Place, Step } from "@/lib/core/bundle";
import { type Episode, Replay } from "@/lib/core/trace";
import { linesIn, type SessionLines, sessionOn } from "@/lib/local/held/session-lines";
import { parseStep } from "@/lib/local/importers/bundle/steps";
import type { EpisodeId } from "./episode-id";
import { requireSmallStep } from "./run-limits";

/** The records cannot be taken as they come: an episode's steps are scattered, or one of its tasks is late. */
export class OutOfOrder extends Error {}

/** An episode before it is replayed: its steps as lines of JSON, and the key's sessions for it. */
export type UnreadEpisode = EpisodeId & { lines: { text: string; place: Place }[]; sessions: SessionLines | null };

export type ReplaySettings = {
  /** The size of the probed model's vocabulary, which bounds the entropy. */
  vocabulary: number | undefined;
  /** Whether to refuse a step that is past a limit. */
  isLimited: boolean;
};

/** Replays a run's steps of one episode. The key's sessions supply the conversation wherever those leave it out. */
export class EpisodeReplay {
  private readonly replay: Replay;
  /** The sessions that are still to come, the next one last. */
  private readonly sessions: { step: number; line: KeyLine }[];
  private readonly sessionFields: readonly (keyof Step)[];
  private lastStep = -Infinity;

  constructor(
    { id, trial, lines, sessions }: UnreadEpisode,
    private readonly settings: ReplaySettings,
  ) {
    this.replay = new Replay(id, trial, settings.vocabulary);
    const latestFirst = sessions
      ? linesIn(sessions)
          .map((line, at) => ({ step: sessions.steps[at] ?? 0, line }))
          .reverse()
      : [];
    this.sessionFields = sessions?.fields ?? [];
    const firstOfEach = new Map(latestFirst.map((session) => [session.step, session]));
    this.sessions = [...firstOfEach.values()].sort((a, b) => b.step - a.step);
    for (const { text, place } of lines) this.add(parseStep(text, place), place);
  }

  add(step: Step, place: Place): void {
    const { replay, sessions } = this;
    if (this.settings.isLimited) requireSmallStep(step, place);
    // A line's first fields may have named another episode than the whole line does.
    const isOwn = step.episode === replay.episode.id && (step.trial ?? 0) === replay.episode.trial;
    if (!isOwn || step.step <= this.lastStep) throw new OutOfOrder();
    this.lastStep = step.step;
    for (let next = sessions.at(-1); next && next.step < step.step; next = sessions.at(-1)) {
      replay.add(sessionOn(next.line));
      sessions.pop();
    }
    const own = sessions.at(-1)?.step === step.step ? sessions.pop() : undefined;
    replay.add(own ? this.filledIn(step, own.line) : step);
  }

  end(): Episode {
    for (const { line } of this.sessions.splice(0).reverse()) this.replay.add(sessionOn(line));
    return this.replay.episode;
  }

  /** Most steps that have a conversation leave nothing out, and then the key's session is never parsed. */
  private filledIn(step: Step, line: KeyLine): Step {
    const leftOut = this.sessionFields.filter((field) => step[field] === undefined);
    if (leftOut.length === 0) return step;
    const session = sessionOn(line);
    return { ...step, ...Object.fromEntries(leftOut.map((field) => [field, session[field]])) };
  }
}
