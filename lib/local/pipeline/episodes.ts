import type { BundleRecord, Key } from "@/lib/core/bundle";
import type { Episode } from "@/lib/core/trace";
import { sessionLinesOf } from "@/lib/local/held/large-key";
import { type EpisodeId, episodeOf, nameOf } from "./episode-id";
import { EpisodeReplay, OutOfOrder, type ReplaySettings, type UnreadEpisode } from "./episode-replay";

export type StepRecord = Extract<BundleRecord, { kind: "step" }>;

type Open = { unread: UnreadEpisode; replay: EpisodeReplay | null };

/** Gathers the steps of one episode at a time, so that memory use is set by the longest and not by the run. */
export class Episodes {
  private open: Open | undefined;
  private readonly closed = new Set<string>();
  private readonly withSessions = new Set<string>();

  constructor(
    private readonly key: Key | null,
    private readonly settings: ReplaySettings,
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
    if (this.open && nameOf(this.open.unread) === name) throw new OutOfOrder();
    this.withSessions.add(name);
    return true;
  }

  /** Returns the episode before, if this step is the first of another. */
  add(record: StepRecord): UnreadEpisode | Episode | null {
    const { line, place } = record;
    const { id, trial } = episodeOf(line ?? record.step);
    const ended = this.open?.unread.id === id && this.open.unread.trial === trial ? null : this.end();
    this.open ??= { unread: this.begin({ id, trial }), replay: null };
    const { open } = this;
    if (line && !open.replay) {
      open.unread.lines ??= { file: line.location, bounds: [], path: place.file, numbers: [] };
      open.unread.lines.bounds.push(line.start, line.end);
      open.unread.lines.numbers.push(place.line);
    } else {
      open.replay ??= new EpisodeReplay(open.unread, this.settings);
      open.replay.add(record.step, place);
    }
    return ended;
  }

  /** Returns the episode under way, if there is one. */
  end(): UnreadEpisode | Episode | null {
    const { open } = this;
    if (!open) return null;
    this.closed.add(nameOf(open.unread));
    this.open = undefined;
    return open.replay?.end() ?? open.unread;
  }

  /** An episode of which the run has no steps, from the key's sessions alone. Null without those. */
  fromKey(episode: EpisodeId): UnreadEpisode | null {
    return this.withSessions.has(nameOf(episode)) ? this.begin(episode) : null;
  }

  private begin({ id, trial }: EpisodeId): UnreadEpisode {
    const name = nameOf({ id, trial });
    if (this.closed.has(name)) throw new OutOfOrder();
    const sessions = this.key && this.withSessions.has(name) ? sessionLinesOf(this.key.sessions, id) : null;
    return { id, trial, lines: null, sessions };
  }
}
