import { LRUCache } from "lru-cache";
import { type BoardScope, boardRevision, catalogRevision } from "./revision";

const MOST_BYTES = 64 * 2 ** 20;
/** What an answer takes up even if it is empty, or still to come. */
const LEAST_BYTES = 1000;

const answers = new LRUCache<string, { revision: string; answer: Promise<unknown> }>({ maxSize: MOST_BYTES });
let readers = 0;

const bytesAsJson = (value: unknown): number => 2 * (JSON.stringify(value)?.length ?? 0);

type Read<Args extends unknown[], Value> = (...args: Args) => Promise<Value>;

function rememberedUnder<Args extends unknown[], Value>(
  revisionOf: Read<Args, string>,
  read: Read<Args, Value>,
  bytesOf: (value: Value) => number,
): Read<Args, Value> {
  const reader = readers++;
  return async (...args) => {
    const revision = await revisionOf(...args);
    const name = JSON.stringify([reader, args]);
    const known = answers.get(name);
    // The name holds the reader's number, so the answer is of this reader's type.
    if (known?.revision === revision) return known.answer as Promise<Value>;

    const answer = read(...args);
    const size = LEAST_BYTES + name.length;
    const isKept = (): boolean => answers.peek(name)?.answer === answer;
    answers.set(name, { revision, answer }, { size });
    try {
      const value = await answer;
      if (isKept()) answers.set(name, { revision, answer }, { size: size + bytesOf(value) });
      return value;
    } catch (error) {
      if (isKept()) answers.delete(name);
      throw error;
    }
  };
}

/**
 * Keeps what a read of the catalog answers until the catalog's revision changes. Each call checks that first, so an
 * answer is never stale, whichever process wrote. The arguments name the answer, so they must be small, plain JSON.
 * Callers share the answer, and must not change it.
 */
export const remembered = <Args extends unknown[], Value>(
  read: Read<Args, Value>,
  bytesOf: (value: Value) => number = bytesAsJson,
): Read<Args, Value> => rememberedUnder<Args, Value>(catalogRevision, read, bytesOf);

/**
 * As `remembered`, but the answer outlasts changes elsewhere on the site. So it must follow from keys, definitions and
 * the runs in its scope alone.
 */
export const rememberedForBoard = <Args extends unknown[], Value>(
  read: Read<Args, Value>,
  scopeOf: (...args: Args) => BoardScope,
  bytesOf: (value: Value) => number = bytesAsJson,
): Read<Args, Value> => rememberedUnder<Args, Value>((...args) => boardRevision(scopeOf(...args)), read, bytesOf);
