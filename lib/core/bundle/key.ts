import { InputError } from "./errors";
import { Sessions } from "./key-sessions";
import { KeyTrack, TaskList } from "./key-tasks";
import type { KeyRecord } from "./records";
import type { KeyTask } from "./task";

/** One version of a benchmark's answer key. */
export class Key {
  readonly tracks = new Map<string, KeyTrack>();
  /** For each episode, the last step at which one of its tasks is asked or one of its facts told. */
  readonly lastAsked = new Map<string, number>();

  constructor(
    readonly sessions = new Sessions(),
    private readonly list = new TaskList(),
  ) {}

  static async from(records: AsyncIterable<KeyRecord> | Iterable<KeyRecord>, key = new Key()): Promise<Key> {
    for await (const record of records) {
      if (record.kind === "task") key.addTask(record.task, record);
      else key.sessions.add(record.session, record.line);
    }
    return key;
  }

  /** A large key makes an object of each task for this, and `find` gives those same objects from then on. */
  get tasks(): readonly KeyTask[] {
    return this.list.all();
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

  private addTask(task: KeyTask, { line, place }: KeyRecord): void {
    const track = this.tracks.get(task.track) ?? new KeyTrack(this.list);
    if (track.size === 0) this.tracks.set(task.track, track);
    if (!track.add(task, line))
      throw new InputError(
        place,
        `task "${task.task}" is in track "${task.track}" twice.`,
        "Give each task its own id.",
      );
    if (task.episode === undefined) return;
    let last = Math.max(this.lastAsked.get(task.episode) ?? -Infinity, task.step ?? -Infinity);
    for (const fact of task.facts ?? []) last = Math.max(last, fact.step ?? -Infinity);
    this.lastAsked.set(task.episode, last);
  }
}
