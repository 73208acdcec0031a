import { InputError, type Place } from "./errors";
import type { KeyRecord } from "./records";
import { messageText, type Step } from "./step";
import type { KeyTask } from "./task";

/** The conversations that came with a key, by episode. */
export class Sessions {
  protected readonly episodes = new Map<string, Step[]>();
  private readonly lengths = new Map<string, { step: number; chars: number }[]>();

  get size(): number {
    return this.episodes.size;
  }

  has(episode: string): boolean {
    return this.episodes.has(episode);
  }

  get(episode: string): readonly Step[] | undefined {
    return this.episodes.get(episode);
  }

  *values(): Generator<readonly Step[]> {
    for (const episode of this.episodes.keys()) yield this.get(episode) ?? [];
  }

  /** How much is said in each of an episode's sessions. */
  lengthsIn(episode: string): readonly { step: number; chars: number }[] {
    return this.lengths.get(episode) ?? [];
  }

  add(session: Step): void {
    const { episode, step, messages = [] } = session;
    const length = { step, chars: messages.reduce((chars, message) => chars + messageText(message).length, 0) };
    this.lengths.get(episode)?.push(length) ?? this.lengths.set(episode, [length]);
    this.episodes.get(episode)?.push(session) ?? this.episodes.set(episode, [session]);
  }
}

/** One version of a benchmark's answer key, in memory. */
export class Key {
  readonly tasks: KeyTask[] = [];
  readonly tracks = new Map<string, Map<string, KeyTask>>();

  constructor(readonly sessions: Sessions) {}

  static async from(records: AsyncIterable<KeyRecord> | Iterable<KeyRecord>, sessions = new Sessions()): Promise<Key> {
    const key = new Key(sessions);
    for await (const record of records) {
      if (record.kind === "task") key.addTask(record.task, record.place);
      else sessions.add(record.session);
    }
    return key;
  }

  /** The tasks with this id: at most one if the track is given. */
  find(id: string, track?: string): KeyTask[] {
    const found: KeyTask[] = [];
    for (const [name, tasks] of this.tracks) {
      const task = track === undefined || track === name ? tasks.get(id) : undefined;
      if (task) found.push(task);
    }
    return found;
  }

  private addTask(task: KeyTask, place: Place): void {
    const track = this.tracks.get(task.track) ?? new Map<string, KeyTask>();
    if (track.has(task.task)) {
      throw new InputError(
        place,
        `task "${task.task}" is in track "${task.track}" twice.`,
        "Give each task its own id.",
      );
    }
    this.tracks.set(task.track, track.set(task.task, task));
    this.tasks.push(task);
  }
}
