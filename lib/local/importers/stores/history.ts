import { groupBy } from "@/lib/core/stats/group-by";
import { UNNAMED } from "@/lib/core/trace";
import type { Dated } from "./tie-sessions";

/** A write with an id that is its entry's alone within the conversation. */
export type Identified = Dated & { id: string };

/** Ids as long as this are hashes or UUIDs, and mean the same entry in every file. */
const UNIVERSAL_ID = 16;

/** Entries without an id are told apart by their text. A short id that another file or owner has taken gets a suffix. */
function identified(writes: Dated[]): Identified[] {
  const ids = new Map<string, string>();
  const uses = new Map<string, number>();
  const texts = new Map<string, string>();
  const idOf = ({ op, id, text, file, clues, isListed }: Dated): string => {
    if (id === undefined) return texts.get(text) ?? `${UNNAMED}${texts.size}`;
    const scope = id.length >= UNIVERSAL_ID ? id : JSON.stringify([id, isListed || file, clues.owners]);
    const known = ids.get(scope);
    if (op !== "add") return known ?? id;
    // A second add under one id is another entry, as where each session counts from 0, unless the file is a snapshot.
    if (known !== undefined && (isListed || scope === id || texts.get(text) === known)) return known;
    const use = (uses.get(id) ?? 0) + 1;
    uses.set(id, use);
    ids.set(scope, use === 1 ? id : `${id} (${use})`);
    return ids.get(scope) ?? id;
  };
  return writes.map((write) => {
    const id = idOf(write);
    if (write.op === "add" || !texts.has(write.text)) texts.set(write.text, id);
    return { ...write, id };
  });
}

/** A run of this many deletes that leaves nothing is a harness emptying its store, and not the system forgetting. */
const WIPE = 5;

/** Turns each `clear` into deletes. Leaves out a wipe that ends the log, and whatever an undated wipe did away with. */
function withoutWipes(writes: Identified[]): Identified[] {
  const live = new Map<string, Identified>();
  let kept: Identified[] = [];
  /** The deletes in one session with no other write between them. */
  let deletes: Identified[] = [];
  let cleared = false;
  const isWipe = (): boolean => live.size === 0 && (cleared || deletes.length >= WIPE);
  const endDeletes = (): void => {
    if (isWipe() && deletes.every(({ step }) => step === undefined)) kept = [];
    else for (const made of deletes) kept.push(made);
    [deletes, cleared] = [[], false];
  };
  for (const write of writes) {
    if (write.op === "clear") {
      if (!cleared && live.size > 0) endDeletes();
      const isOwned = ({ clues }: Identified): boolean =>
        write.clues.owners.every((owner) => clues.owners.includes(owner));
      for (const { id } of [...live.values()].filter(isOwned))
        if (live.delete(id)) deletes.push({ ...write, op: "delete", id });
      cleared = deletes.length > 0;
    } else if (write.op === "delete") {
      if (!live.has(write.id)) continue;
      if (deletes[0]?.step !== write.step) endDeletes();
      live.delete(write.id);
      deletes.push(write);
    } else {
      endDeletes();
      kept.push(write);
      live.set(write.id, write);
    }
  }
  // A short conversation has fewer entries than a wipe takes. Its clean-up is known by coming last, in no session.
  const isCleanUp = live.size === 0 && deletes.length > 1 && deletes.every(({ step }) => step === undefined);
  return isWipe() || isCleanUp ? kept : [...kept, ...deletes];
}

/** Where each session's list repeats most of the one before, the lists are snapshots, and what one lacks was deleted. */
function withSnapshotsCompared(writes: Identified[]): Identified[] {
  const lists = [
    ...groupBy(
      writes.filter(({ isListed, op }) => isListed && op === "add"),
      ({ step = 0 }) => step,
    ),
  ].sort(([a], [b]) => a - b);
  const gone: Identified[] = [];
  let repeated = 0;
  for (const [at, [step, list]] of lists.entries()) {
    const [ids, texts] = [new Set(list.map(({ id }) => id)), new Set(list.map(({ text }) => text))];
    for (const earlier of lists[at - 1]?.[1] ?? []) {
      if (texts.has(earlier.text)) repeated++;
      if (!ids.has(earlier.id)) gone.push({ ...earlier, op: "delete", step });
    }
  }
  const earlier = lists.slice(0, -1).reduce((sum, [, list]) => sum + list.length, 0);
  if (repeated > 0 && repeated * 2 >= earlier)
    return [...lists.flatMap(([, list]) => list), ...gone]
      .sort((a, b) => (a.step ?? 0) - (b.step ?? 0))
      .concat(writes.filter(({ isListed, op }) => !isListed || op !== "add"));
  return writes;
}

/** One conversation's writes as a history of its entries. */
export function historyOf(writes: Dated[]): Identified[] {
  const asSnapshots = identified(writes);
  const compared = withSnapshotsCompared(asSnapshots);
  return compared === asSnapshots
    ? withoutWipes(identified(writes.map((write) => ({ ...write, isListed: false }))))
    : compared;
}
