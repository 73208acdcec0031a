import type { Key, Step } from "@/lib/core/bundle";
import { type Episode, Replay } from "@/lib/core/trace";
import { type EpisodeId, episodeOf, nameOf } from "./episode-id";

/** The records cannot be taken as they come: an episode's steps are scattered, or one of its tasks is late. */
export class OutOfOrder extends Error {}

/** `sessions` are those of the key that are still to come, the next one last. */
type Open = EpisodeId & { replay: Replay; sessions: Step[]; lastStep: number };

/** Replays one episode at a time, so that memory use is set by the longest and not by the run. */
export class Episodes {
  private open: Open | undefined;
  private readonly closed = new Set<string>();
  private readonly withSessions = new Set<string>();

  constructor(
    private readonly key: Key | null,
    private readonly vocabulary: number | undefined,
  ) {}

  /**
   * Notes that a task is asked in an episode, and says whether the key's sessions will fill that in. They do only for
   * the key's own tasks: an episode that an upload merely names may belong to a hidden track.
   */
  ask(episode: EpisodeId, isFromKey: boolean): boolean {
    const name = nameOf(episode);
    if (this.closed.has(name)) throw new OutOfOrder();
    if (this.withSessions.has(name)) return true;
    if (!isFromKey || !this.key?.sessions.has(episode.id)) return false;
    if (this.open && nameOf(this.open) === name) throw new OutOfOrder();
    this.withSessions.add(name);
    return true;
  }

  /** Returns the episode before, if this step is the first of another. */
  add(step: Step): Episode | null {
    const { id, trial } = episodeOf(step);
    const ended = this.open?.id === id && this.open.trial === trial ? null : this.end();
    this.open ??= this.begin({ id, trial });
    const { replay, sessions, lastStep } = this.open;
    if (step.step <= lastStep) throw new OutOfOrder();
    this.open.lastStep = step.step;
    // The key's sessions supply the conversation wherever the run's own steps leave it out.
    for (let next = sessions.at(-1); next && next.step < step.step; next = sessions.at(-1)) {
      replay.add(next);
      sessions.pop();
    }
    replay.add(sessions.at(-1)?.step === step.step ? Object.assign({}, sessions.pop(), step) : step);
    return ended;
  }

  /** Returns the episode under way, if there is one. */
  end(): Episode | null {
    if (!this.open) return null;
    const { replay, sessions } = this.open;
    this.closed.add(nameOf(this.open));
    this.open = undefined;
    for (const session of sessions.reverse()) replay.add(session);
    return replay.episode;
  }

  /** An episode of which the run has no steps, from the key's sessions alone. Null without those. */
  fromKey(episode: EpisodeId): Episode | null {
    if (!this.withSessions.has(nameOf(episode))) return null;
    this.open = this.begin(episode);
    return this.end();
  }

  private begin({ id, trial }: EpisodeId): Open {
    const name = nameOf({ id, trial });
    if (this.closed.has(name)) throw new OutOfOrder();
    const sessions = (this.withSessions.has(name) && this.key?.sessions.get(id)) || [];
    const replay = new Replay(id, trial, this.vocabulary);
    const firstOfEach = new Map(sessions.toReversed().map((session) => [session.step, session]));
    return {
      id,
      trial,
      replay,
      sessions: [...firstOfEach.values()].sort((a, b) => b.step - a.step),
      lastStep: -Infinity,
    };
  }
}
