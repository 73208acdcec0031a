import type { Place, Step } from "@/lib/core/bundle";
import { type Episode, Replay } from "@/lib/core/trace";
import { parseStep } from "@/lib/local/importers/bundle/steps";
import { type HeldSessions, unpackSessions } from "@/lib/local/pack/packed-sessions";
import type { EpisodeId } from "./episode-id";
import { requireSmallStep } from "./run-limits";

/** The records cannot be taken as they come: an episode's steps are scattered, or one of its tasks is late. */
export class OutOfOrder extends Error {}

/** An episode before it is replayed: its steps as lines of JSON, and the key's sessions for it. */
export type UnreadEpisode = EpisodeId & { lines: { text: string; place: Place }[]; sessions: HeldSessions | null };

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
  private readonly sessions: Step[];
  private lastStep = -Infinity;

  constructor(
    { id, trial, lines, sessions }: UnreadEpisode,
    private readonly settings: ReplaySettings,
  ) {
    this.replay = new Replay(id, trial, settings.vocabulary);
    const latestFirst = sessions ? unpackSessions(sessions).reverse() : [];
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
      replay.add(next);
      sessions.pop();
    }
    replay.add(sessions.at(-1)?.step === step.step ? Object.assign({}, sessions.pop(), step) : step);
  }

  end(): Episode {
    for (const session of this.sessions.splice(0).reverse()) this.replay.add(session);
    return this.replay.episode;
  }
}
