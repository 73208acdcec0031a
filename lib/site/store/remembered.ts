import { LRUCache } from "lru-cache";
import { catalogRevision } from "./revision";

const MOST_BYTES = 64 * 2 ** 20;
/** What an answer takes up even if it is empty, or still to come. */
const LEAST_BYTES = 1000;

const answers = new LRUCache<string, { answer: Promise<unknown> }>({ maxSize: MOST_BYTES });
let revisionOfAnswers = "";
let readers = 0;

const bytesAsJson = (value: unknown): number => 2 * (JSON.stringify(value)?.length ?? 0);

/**
 * Keeps what a read of the catalog answers until the catalog's revision changes. Each call checks that first, so an
 * answer is never stale, whichever process wrote. The arguments name the answer, so they must be small, plain JSON.
 * Callers share the answer, and must not change it.
 */
export function remembered<Args extends unknown[], Value>(
  read: (...args: Args) => Promise<Value>,
  bytesOf: (value: Value) => number = bytesAsJson,
): (...args: Args) => Promise<Value> {
  const reader = readers++;
  return async (...args) => {
    const revision = await catalogRevision();
    if (revision !== revisionOfAnswers) answers.clear();
    revisionOfAnswers = revision;
    const name = JSON.stringify([reader, revision, args]);
    const known = answers.get(name);
    // The name holds the reader's number, so the answer is of this reader's type.
    if (known) return known.answer as Promise<Value>;

    const answer = read(...args);
    const size = LEAST_BYTES + name.length;
    answers.set(name, { answer }, { size });
    try {
      const value = await answer;
      if (answers.has(name)) answers.set(name, { answer }, { size: size + bytesOf(value) });
      return value;
    } catch (error) {
      answers.delete(name);
      throw error;
    }
  };
}
