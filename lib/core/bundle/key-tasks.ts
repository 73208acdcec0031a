import type { KeyLine } from "./records";
import type { KeyTask } from "./task";

/** A key's tasks, in its own order. */
export class TaskList {
  protected readonly tasks: KeyTask[] = [];

  /** Returns the task's position. */
  add(task: KeyTask, _line?: KeyLine): number {
    return this.tasks.push(task) - 1;
  }

  at(position: number): KeyTask | undefined {
    return this.tasks[position];
  }

  all(): readonly KeyTask[] {
    return this.tasks;
  }
}

/** One track's tasks, by id. */
export class KeyTrack {
  private readonly positions = new Map<string, number>();

  constructor(private readonly list: TaskList) {}

  get size(): number {
    return this.positions.size;
  }

  has(id: string): boolean {
    return this.positions.has(id);
  }

  get(id: string): KeyTask | undefined {
    const position = this.positions.get(id);
    return position === undefined ? undefined : this.list.at(position);
  }

  ids(): Iterable<string> {
    return this.positions.keys();
  }

  /** False if the track already had a task with this id. */
  add(task: KeyTask, line?: KeyLine): boolean {
    const { size } = this.positions;
    return this.positions.set(task.task, this.list.add(task, line)).size > size;
  }
}
