import type { Change, Memory, Step } from "@/lib/core/bundle";

export type Entry = { id: string; text: string; pinned?: boolean };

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
    if (memory === undefined) return { changes: changes.flatMap((change) => this.change(change) ?? []) };
    const next = this.identify(memory);
    const made: Change[] = [];
    for (const id of this.entries.keys()) if (!next.has(id)) made.push({ op: "delete", id });
    for (const change of made) this.change(change);
    for (const { id, text, pinned = false } of next.values()) {
      const old = this.entries.get(id);
      const change =
        old?.text === text && (old.pinned ?? false) === pinned ? null : this.change({ op: "add", id, text, pinned });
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

  private change({ op, id, ...given }: Change): Change | null {
    const old = this.entries.get(id);
    if (op === "delete") {
      if (!old) return null;
      this.entries.delete(id);
      this.chars -= old.text.length;
      return { op, id };
    }
    const text = given.text ?? old?.text ?? "";
    const pinned = given.pinned ?? old?.pinned ?? false;
    if (old?.text === text && (old.pinned ?? false) === pinned) return null;
    this.entries.set(id, pinned ? { id, text, pinned } : { id, text });
    this.chars += text.length - (old?.text.length ?? 0);
    return { op: old ? "update" : "add", id, text, ...(pinned || old?.pinned ? { pinned } : {}) };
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
      }: Partial<Entry> & { text: string } = typeof item === "string" ? { text: item } : item;
      const id =
        given !== undefined && !next.has(given) ? given : (idsByText.get(text)?.pop() ?? `${UNNAMED}${this.unnamed++}`);
      next.set(id, { id, text, pinned });
    }
    return next;
  }
}
