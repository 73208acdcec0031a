import { type Benchmark, trackOf } from "@/lib/core/benchmarks";
import { InputError, type Key, type KeyTask } from "@/lib/core/bundle";
import { graders } from "@/lib/core/scoring/graders";
import { FEWEST_TASKS } from "@/lib/core/secrecy";
import type { KeyVersion } from "./catalog";
import { countedTasks, type KeyPart } from "./key-part";
import { loadKey } from "./keys";

// What a key must be before it becomes a version. `file` names it in a refusal.

export function requireKnownTracks(benchmark: Benchmark, key: Key, file: string): void {
  const stray = [...key.tracks.keys()].find((track) => !trackOf(benchmark, track));
  if (stray === undefined) return;
  const remedy = `The tracks of ${benchmark.name} are ${benchmark.tracks.map((track) => track.id).join(", ")}.`;
  throw new InputError({ file }, `this key has tasks on a track "${stray}".`, remedy);
}

/** The tracks of a hidden part that are too small to show any figure. */
export const tooSmallToShow = ({ tasks, hidden }: KeyPart): string[] =>
  Object.entries(countedTasks(tasks)).flatMap(([track, count]) => (hidden && count < FEWEST_TASKS ? track : []));

/** Refuses a key under which no run could get a score, since users would spend their quota on it. */
export function requireScorable(benchmark: Benchmark, part: KeyPart, file: string): void {
  const counted = part.tasks.filter(({ excluded }) => excluded === undefined);
  if (counted.length === 0) throw new InputError({ file }, "this leaves no task that counts.", "Exclude fewer tasks.");
  const lacksGold = ({ gold, grader, track, unanswerable }: KeyTask): boolean =>
    gold === undefined &&
    !unanswerable &&
    graders.get(grader ?? trackOf(benchmark, track)?.grader ?? "")?.usesGold === true;
  if (counted.every(lacksGold)) {
    const remedy = 'Give each task its "gold". The questions that `memboard key export` writes are no key.';
    throw new InputError({ file }, "no task has a gold answer, so no run could be scored.", remedy);
  }
  if (tooSmallToShow(part).length === Object.keys(countedTasks(part.tasks)).length) {
    const problem = `a hidden key shows a score only over ${FEWEST_TASKS} tasks or more, and no track would have so many.`;
    throw new InputError({ file }, problem, "Add more tasks, or make the key public.");
  }
}

/** Sessions are found by their episode alone, so one track's must never stand in for another's, least of all a hidden one's. */
export async function requireSameEpisodes(
  { key, tasks, hidden }: KeyPart,
  byTrack: ReadonlyMap<string, KeyVersion>,
  file: string,
): Promise<void> {
  const episodes = new Set(tasks.map(({ episode }) => episode));
  const staying = [...byTrack].filter(([track]) => !key.tracks.has(track));
  for (const version of new Set(staying.map(([, version]) => version))) {
    const other = await loadKey(new Map(staying.filter(([, own]) => own === version)));
    for (const [episode, track] of new Map(other?.tasks.map(({ episode, track }) => [episode, track]))) {
      if (episode === undefined || !episodes.has(episode)) continue;
      const [mine, theirs] = [key.sessions.get(episode), other?.sessions.get(episode)];
      const mustAgree = (mine && theirs) || hidden !== version.hidden;
      if (!mustAgree || JSON.stringify(mine) === JSON.stringify(theirs)) continue;
      const problem = `the key of ${track} also has an episode "${episode}", with other sessions.`;
      throw new InputError({ file }, problem, "Give the episode another id, or add both tracks in one key.");
    }
  }
}
