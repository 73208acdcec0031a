import { type Change, isSameSource, type Memory, type Step } from "@/lib/core/bundle";

/** `source` has the ids of the turns or sessions that the entry came from, where the run names them. */
export type Entry = { id: string; text: string; pinned?: boolean; source?: string[] };

const NO_SOURCE: string[] = [];

/** What one step did to memory. `order` is present only where entries also moved. */
export type Delta = { changes: Change[]; order?: string[] };

/** Memory that is one text, rewritten whole, is a single entry with this id. */
export const WHOLE_TEXT = "text";
/** Ids that we give to entries without one start with this, and mean nothing to a reader. */
export const UNNAMED = "\u0001";

/** Memory as it stands, moved forward by steps in any of the ways that a bundle may record it. */
export class MemoryState {
  private entries: Map<string, Entry>;
  private unnamed = 0;
  chars = 0;

  constructor(entries: readonly Entry[] = []) {
    this.entries = new Map(entries.map((entry) => [entry.id, entry]));
    for (const { text } of entries) this.chars += text.length;
  }

  get size(): number {
    return this.entries.size;
  }

  get(id: string): Entry | undefined {
    return this.entries.get(id);
  }

  list(): Entry[] {
    return [...this.entries.values()];
  }

  /** Moves past a step, and returns the real differences: each with the right `op`, and none that changes nothing. */
  advance({ memory, changes = [] }: Pick<Step, "memory" | "changes">): Delta {
    if (memory === undefined)
      return { changes: changes.map((change) => this.change(change)).filter((made) => made !== null) };
    const next = this.identify(memory);
    const made: Change[] = [];
    for (const id of this.entries.keys()) if (!next.has(id)) made.push({ op: "delete", id });
    for (const change of made) this.change(change);
    for (const { id, text, pinned = false, source = NO_SOURCE } of next.values()) {
      const change = this.change({ op: "add", id, text, pinned, source });
      if (change) made.push(change);
    }
    const order = [...next.keys()];
    if ([...this.entries.keys()].every((id, index) => id === order[index])) return { changes: made };
    this.reorder(order);
    return { changes: made, order };
  }

  /** Replays what `advance` returned. */
  apply({ changes, order }: Delta): void {
    for (const change of changes) this.change(change);
    if (order) this.reorder(order);
  }

  private change(given: Change): Change | null {
    const { op, id } = given;
    const old = this.entries.get(id);
    if (op === "delete") {
      if (!old) return null;
      this.entries.delete(id);
      this.chars -= old.text.length;
      return { op, id };
    }
    const text = given.text ?? old?.text ?? "";
    const pinned = given.pinned ?? old?.pinned ?? false;
    const source = given.source ?? old?.source ?? NO_SOURCE;
    if (old?.text === text && (old.pinned ?? false) === pinned && isSameSource(old.source, source)) return null;
    const entry: Entry = { id, text };
    if (pinned) entry.pinned = pinned;
    if (source.length) entry.source = source;
    this.entries.set(id, entry);
    this.chars += text.length - (old?.text.length ?? 0);
    // A change that leaves a field out keeps the old value, so one that clears a field has to say so.
    const made: Change = { op: old ? "update" : "add", ...entry };
    if (old?.pinned) made.pinned = pinned;
    if (old?.source) made.source = source;
    return made;
  }

  private reorder(order: string[]): void {
    this.entries = new Map(order.flatMap((id) => this.entries.get(id) ?? []).map((entry) => [entry.id, entry]));
  }

  /** An entry without an id, or with one that is taken, is the same entry for as long as its text stays. */
  private identify(memory: Memory): Map<string, Entry> {
    if (typeof memory === "string") return new Map(memory ? [[WHOLE_TEXT, { id: WHOLE_TEXT, text: memory }]] : []);
    const idsByText = new Map<string, string[]>();
    for (const { id, text } of this.list().reverse()) {
      if (id.startsWith(UNNAMED)) idsByText.get(text)?.push(id) ?? idsByText.set(text, [id]);
    }
    const next = new Map<string, Entry>();
    for (const item of memory) {
      const {
        id: given,
        text,
        pinned,
        source,
      }: Partial<Entry> & { text: string } = typeof item === "string" ? { text: item } : item;
      const id =
        given !== undefined && !next.has(given) ? given : (idsByText.get(text)?.pop() ?? `${UNNAMED}${this.unnamed++}`);
      next.set(id, { id, text, pinned, source });
    }
    return next;
  }
}
