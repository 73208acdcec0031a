// As objects, a key of LifeSide's size takes 250 MB, and the garbage collector goes through all of it again and again.
import { LRUCache } from "lru-cache";
import { Key, type KeyLine, type KeyRecord, KeyTask, Sessions, Step, TaskList } from "@/lib/core/bundle";
import { SpanReader } from "@/lib/local/files/spans";
import { recordOn } from "./record-on";
import { type SessionLines, sessionsIn } from "./session-lines";
import { Spool } from "./spool";

/** Results mostly come in the key's order. Where they do not, reading this much costs little more than one line. */
const READ_AHEAD_BYTES = 8192;

/** Tasks that came as lines wait on disk, and are parsed when they are asked for. */
class SpooledTasks extends TaskList {
  private spool: Spool | undefined;
  private reader: SpanReader | undefined;
  private bounds: number[] = [];
  private isRaw = false;

  constructor(private readonly scratch?: string) {
    super();
  }

  override add(task: KeyTask, line?: KeyLine): number {
    if (!line || this.tasks.length > 0) {
      this.all();
      return super.add(task);
    }
    this.spool ??= new Spool(this.scratch);
    this.spool.add(line.text, this.bounds);
    this.isRaw ||= line.isRaw;
    this.reader = undefined;
    return this.bounds.length / 2 - 1;
  }

  override at(position: number): KeyTask | undefined {
    const start = this.bounds[2 * position];
    const end = this.bounds[2 * position + 1];
    if (!this.spool || start === undefined || end === undefined) return super.at(position);
    this.reader ??= new SpanReader(this.spool.spans(this.bounds).file);
    if (!this.reader.holds(start, end)) this.reader.load(start, end + READ_AHEAD_BYTES);
    return recordOn(KeyTask, this.reader.text(start, end), this.isRaw);
  }

  override all(): readonly KeyTask[] {
    for (let position = 0; position < this.bounds.length / 2; position++) {
      const task = this.at(position);
      if (task) super.add(task);
    }
    this.spool?.close();
    this.bounds = [];
    return super.all();
  }
}

const STEP_FIELDS = Step.keyof().options;

/** Sessions wait on disk too. A run whose own steps hold the conversation never needs them. */
class SpooledSessions extends Sessions {
  private spool: Spool | undefined;
  private readonly lines = new Map<string, Omit<SessionLines, "file">>();
  private readonly recent = new LRUCache<string, Step[]>({ max: 8 });

  constructor(private readonly scratch?: string) {
    super();
  }

  override get(episode: string): readonly Step[] | undefined {
    const lines = this.recent.has(episode) ? null : this.linesOf(episode);
    if (lines) this.recent.set(episode, sessionsIn(lines));
    return this.recent.get(episode);
  }

  linesOf(episode: string): SessionLines | null {
    const lines = this.lines.get(episode);
    return lines && this.spool ? { ...lines, ...this.spool.spans(lines.bounds) } : null;
  }

  protected override keep(session: Step, line?: KeyLine): void {
    const { episode, step } = session;
    const lines = this.lines.get(episode) ?? { bounds: [], steps: [], fields: [], isRaw: false };
    if (lines.steps.push(step) === 1) this.lines.set(episode, lines);
    lines.isRaw ||= Boolean(line?.isRaw);
    for (const field of STEP_FIELDS)
      if (session[field] !== undefined && !lines.fields.includes(field)) lines.fields.push(field);
    this.spool ??= new Spool(this.scratch);
    this.spool.add(line?.text ?? JSON.stringify(session), lines.bounds);
    this.recent.delete(episode);
  }
}

export type KeyUse = {
  /** Where its temporary files go. The system's folder for those if absent. */
  scratch?: string;
  /** Its tasks are looked up one by one, and seldom listed, so they need not be in memory. */
  isForGrading?: boolean;
};

/** A key of any size, which keeps in memory only what its use needs. */
export const largeKeyFrom = (
  records: AsyncIterable<KeyRecord> | Iterable<KeyRecord>,
  { scratch, isForGrading }: KeyUse,
): Promise<Key> =>
  Key.from(records, new Key(new SpooledSessions(scratch), isForGrading ? new SpooledTasks(scratch) : new TaskList()));

/** An episode's sessions in the form that another thread can read. */
export function sessionLinesOf(sessions: Sessions, episode: string): SessionLines | null {
  if (sessions instanceof SpooledSessions) return sessions.linesOf(episode);
  throw new Error("A key that grades runs is made by largeKeyFrom.");
}
