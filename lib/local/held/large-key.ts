// As objects, a key of LifeSide's size takes 250 MB, and the garbage collector goes through all of it again and again.
import { LRUCache } from "lru-cache";
import { Key, type KeyLine, type KeyRecord, KeyTask, Sessions, type Step, TaskList } from "@/lib/core/bundle";
import { recordOn } from "./key-line";
import { linesIn, type SessionLines, SessionOutline, sessionOn } from "./session-lines";
import { Spool } from "./spool";

const SLAB_BYTES = 2 ** 20;
/** The most bytes that UTF-8 takes for one unit of a string. */
const WIDEST = 3;

/** Tasks that came as lines stay so, as bytes, and are parsed when they are asked for. */
class TaskLines extends TaskList {
  private slabs: Buffer[] = [];
  private used = 0;
  /** Four numbers for each line: its slab, its start, its end, and 1 if it is raw. */
  private places: number[] = [];

  override add(task: KeyTask, line?: KeyLine): number {
    if (!line || this.tasks.length > 0) {
      this.all();
      return super.add(task);
    }
    let slab = this.slabs.at(-1);
    if (!slab || this.used + WIDEST * line.text.length > slab.length) {
      slab = Buffer.allocUnsafeSlow(Math.max(SLAB_BYTES, WIDEST * line.text.length));
      this.slabs.push(slab);
      this.used = 0;
    }
    const start = this.used;
    this.used += slab.write(line.text, start);
    return this.places.push(this.slabs.length - 1, start, this.used, Number(line.isRaw)) / 4 - 1;
  }

  override at(position: number): KeyTask | undefined {
    const { places, slabs } = this;
    const at = 4 * position;
    const text = slabs[places[at] ?? 0]?.toString(undefined, places[at + 1], places[at + 2]);
    return text === undefined ? super.at(position) : recordOn(KeyTask, { text, isRaw: places[at + 3] === 1 });
  }

  override all(): readonly KeyTask[] {
    for (let position = 0; position < this.places.length / 4; position++) {
      const task = this.at(position);
      if (task) super.add(task);
    }
    [this.slabs, this.places] = [[], []];
    return super.all();
  }
}

/** Sessions wait on disk, since a run whose own steps hold the conversation never needs them. */
class SpooledSessions extends Sessions {
  private spool: Spool | undefined;
  private readonly outlines = new Map<string, SessionOutline>();
  private readonly recent = new LRUCache<string, Step[]>({
    max: 8,
    memoMethod: (episode) => linesIn(this.linesOf(episode)).map(sessionOn),
  });

  override get(episode: string): readonly Step[] | undefined {
    return this.has(episode) ? this.recent.memo(episode) : undefined;
  }

  linesOf(episode: string): SessionLines {
    const { steps, fields, isRaw } = this.outlines.get(episode) ?? new SessionOutline();
    return { steps, fields, isRaw, blocks: [...(this.spool?.read(episode).blocks ?? [])] };
  }

  protected override keep(session: Step, line?: KeyLine): void {
    const { episode } = session;
    const outline = this.outlines.get(episode) ?? new SessionOutline();
    this.outlines.set(episode, outline);
    outline.add(session, line);
    this.spool ??= new Spool();
    this.spool.add(episode, line?.text ?? JSON.stringify(session));
    this.recent.delete(episode);
  }
}

/** A key of any size, which keeps little on the heap. */
export const largeKeyFrom = (records: AsyncIterable<KeyRecord> | Iterable<KeyRecord>): Promise<Key> =>
  Key.from(records, new Key(new SpooledSessions(), new TaskLines()));

export function sessionLinesOf(sessions: Sessions, episode: string): SessionLines {
  if (sessions instanceof SpooledSessions) return sessions.linesOf(episode);
  const own = sessions.get(episode) ?? [];
  const outline = new SessionOutline();
  for (const session of own) outline.add(session);
  return { ...outline, blocks: own.map((session) => JSON.stringify(session)) };
}
