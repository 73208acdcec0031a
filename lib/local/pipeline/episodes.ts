import type { Key, Step } from "@/lib/core/bundle";
import type { Replay } from "@/lib/core/trace";
import { type EpisodeId, episodeOf, nameOf } from "./episode-id";
import { type EpisodeSteps, replayOf } from "./process-episode";

/** The records cannot be taken as they come: an episode's steps are scattered, or one of its tasks is late. */
export class OutOfOrder extends Error {}

/**
 * Snapshots repeat one another, so a long episode's can take far more memory than its changes. Past this many entries,
 * steps are replayed as they come, which keeps only the changes.
 */
const MOST_ENTRIES_HELD = 5000;

type Open = EpisodeId & {
  steps: Step[];
  entries: number;
  replay: Replay | null;
  /** The key's sessions that are still to come, the next one last. */
  sessions: Step[];
  lastStep: number;
};

/** Gathers the steps of one episode at a time, so that memory use is set by the longest and not by the run. */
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
  add(step: Step): EpisodeSteps | null {
    const { id, trial } = episodeOf(step);
    const ended = this.open?.id === id && this.open.trial === trial ? null : this.end();
    this.open ??= this.begin({ id, trial });
    const { open } = this;
    const { sessions, lastStep } = open;
    if (step.step <= lastStep) throw new OutOfOrder();
    open.lastStep = step.step;
    // The key's sessions supply the conversation wherever the run's own steps leave it out.
    for (let next = sessions.at(-1); next && next.step < step.step; next = sessions.at(-1)) {
      this.hold(open, next);
      sessions.pop();
    }
    this.hold(open, sessions.at(-1)?.step === step.step ? Object.assign({}, sessions.pop(), step) : step);
    return ended;
  }

  /** Returns the episode under way, if there is one. */
  end(): EpisodeSteps | null {
    const { open } = this;
    if (!open) return null;
    this.closed.add(nameOf(open));
    this.open = undefined;
    for (const session of open.sessions.reverse()) this.hold(open, session);
    const { id, trial, steps, replay } = open;
    return replay ? { id, trial, replayed: replay.episode } : { id, trial, steps };
  }

  /** An episode of which the run has no steps, from the key's sessions alone. Null without those. */
  fromKey(episode: EpisodeId): EpisodeSteps | null {
    if (!this.withSessions.has(nameOf(episode))) return null;
    this.open = this.begin(episode);
    return this.end();
  }

  private hold(open: Open, step: Step): void {
    if (open.replay) {
      open.replay.add(step);
      return;
    }
    open.steps.push(step);
    // A snapshot that is one text counts as an entry for each hundred characters.
    open.entries += typeof step.memory === "string" ? step.memory.length / 100 : (step.memory?.length ?? 0);
    if (open.entries > MOST_ENTRIES_HELD) open.replay = replayOf(open, open.steps.splice(0), this.vocabulary);
  }

  private begin({ id, trial }: EpisodeId): Open {
    const name = nameOf({ id, trial });
    if (this.closed.has(name)) throw new OutOfOrder();
    const sessions = (this.withSessions.has(name) && this.key?.sessions.get(id)) || [];
    const firstOfEach = new Map(sessions.toReversed().map((session) => [session.step, session]));
    return {
      id,
      trial,
      steps: [],
      entries: 0,
      replay: null,
      sessions: [...firstOfEach.values()].sort((a, b) => b.step - a.step),
      lastStep: -Infinity,
    };
  }
}
