/** A number from 0 to 1 that looks random, and is always the same for one id. */
function weightOf(task: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < task.length; at++) {
    hash = Math.imul(hash ^ task.charCodeAt(at), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0) / 2 ** 32;
}

/**
 * The scores summed with a weight for each task. Two runs can have equal sums in every cluster and still be right on
 * different tasks; their fingerprints then differ.
 */
export function fingerprintOf(scores: Iterable<{ task: { task: string }; value: number }>): number {
  let sum = 0;
  for (const { task, value } of scores) sum += value * weightOf(task.task);
  return sum;
}
