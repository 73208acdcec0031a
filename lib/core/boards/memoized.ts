import { LRUCache } from "lru-cache";

/** An address can give an argument any value, so only the latest few are kept. */
const MOST_VALUES = 8;

/** The calls that begin with the same arguments. */
type Calls = { byObject?: WeakMap<object, Calls>; byValue?: LRUCache<string, Calls>; made?: { result: unknown } };

function followedBy(calls: Calls, argument: unknown): Calls {
  if (typeof argument === "object" && argument !== null) {
    calls.byObject ??= new WeakMap();
    const next = calls.byObject.get(argument) ?? {};
    calls.byObject.set(argument, next);
    return next;
  }
  const name = `${typeof argument} ${argument}`;
  calls.byValue ??= new LRUCache({ max: MOST_VALUES });
  const next = calls.byValue.get(name) ?? {};
  calls.byValue.set(name, next);
  return next;
}

/**
 * For what takes a walk through all of a board's rows. Requests share a board until it changes, so the result is kept
 * for as long as the objects among the arguments live. Callers must change neither those nor the result.
 */
export function memoized<Args extends unknown[], Result>(work: (...args: Args) => Result): (...args: Args) => Result {
  const all: Calls = {};
  return (...args) => {
    const calls = args.reduce<Calls>(followedBy, all);
    calls.made ??= { result: work(...args) };
    // Only this function stores results in `all`.
    return calls.made.result as Result;
  };
}
