import { InputError, type Place } from "./errors";
import type { KeyRecord } from "./records";
import type { Step } from "./step";
import type { KeyTask } from "./task";

/** One version of a benchmark's answer key, in memory. */
export class Key {
  readonly tasks: KeyTask[] = [];
  readonly tracks = new Map<string, Map<string, KeyTask>>();
  /** The conversations that came with the key, by episode. */
  readonly sessions = new Map<string, Step[]>();

  static async from(records: AsyncIterable<KeyRecord> | Iterable<KeyRecord>): Promise<Key> {
    const key = new Key();
    for await (const record of records) {
      if (record.kind === "task") key.addTask(record.task, record.place);
      else key.addSession(record.session);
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

  private addSession(session: Step): void {
    const sessions = this.sessions.get(session.episode) ?? [];
    sessions.push(session);
    this.sessions.set(session.episode, sessions);
  }
}
