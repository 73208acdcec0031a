import { type Benchmark, type Track, trackOf } from "@/lib/core/benchmarks";
import { InputError, type Key, type KeyTask, type Place, type Result, type Task } from "@/lib/core/bundle";

/** Which task a line of results answers, and who says so. */
export type Assignment =
  | { by: "key"; track: Track; task: KeyTask }
  | { by: "upload"; track: Track; task: Task }
  | { by: "nobody"; track: string | undefined; reason: string };

export type Rules = { benchmark: Benchmark; key: Key | null; declaredTrack?: string };

/** The key decides wherever it covers the track. Elsewhere the line speaks for itself. */
export function assignResult(result: Result, place: Place, { benchmark, key, declaredTrack }: Rules): Assignment {
  const named = result.track ?? declaredTrack;
  const covered = key !== null && (named === undefined || key.tracks.has(named));
  const task = covered ? findInKey(result, place, key, declaredTrack) : undefined;
  const id = task?.track ?? named ?? soleTrack(benchmark, key);
  if (covered && !task) return { by: "nobody", track: id, reason: "is not in the key" };
  if (id === undefined)
    return { by: "nobody", track: id, reason: "names no track, and there is no key that could tell" };
  const track = trackOf(benchmark, id);
  if (!track) {
    const known = benchmark.tracks.map((listed) => listed.id).join(", ");
    return {
      by: "nobody",
      track: undefined,
      reason: `is on track "${id}", but those of ${benchmark.name} are ${known}`,
    };
  }
  return task ? { by: "key", track, task } : { by: "upload", track, task: result };
}

function findInKey(result: Result, place: Place, key: Key, declaredTrack?: string): KeyTask | undefined {
  const found = key.find(result.task, result.track);
  if (found.length < 2) return found[0];
  const chosen = found.find(({ track }) => track === declaredTrack);
  if (chosen) return chosen;
  const problem = `task "${result.task}" is in several tracks: ${found.map(({ track }) => track).join(", ")}.`;
  throw new InputError(
    place,
    problem,
    'Declare the track (on the run\'s page, or with --track), or give each line a "track".',
  );
}

function soleTrack(benchmark: Benchmark, key: Key | null): string | undefined {
  const tracks = key ? [...key.tracks.keys()] : benchmark.tracks.map(({ id }) => id);
  return tracks.length === 1 ? tracks[0] : undefined;
}
