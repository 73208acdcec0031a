import type { Key, KeyTask } from "@/lib/core/bundle";

/** The tracks of a key that become one version, which is hidden or public as a whole. */
export type KeyPart = { key: Key; tasks: readonly KeyTask[]; hidden: boolean };

/** The number of tasks that count in each track. */
export function countedTasks(tasks: readonly KeyTask[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { track, excluded } of tasks) counts.set(track, (counts.get(track) ?? 0) + Number(excluded === undefined));
  return Object.fromEntries(counts);
}

/** A key is stored as it was read, so grading never parses a dataset file again. Tasks come before sessions. */
export function* storedLines({ key, tasks }: Omit<KeyPart, "hidden">): Generator<string> {
  const linesOf = (records: readonly object[]): string =>
    records.map((record) => `${JSON.stringify(record)}\n`).join("");
  for (let from = 0; from < tasks.length; from += 500) yield linesOf(tasks.slice(from, from + 500));
  const isWhole = tasks.length === key.tasks.length;
  const episodes = new Set(tasks.map(({ episode }) => episode));
  for (const sessions of key.sessions.values())
    if (isWhole || episodes.has(sessions[0]?.episode)) yield linesOf(sessions);
}
