import { LRUCache } from "lru-cache";
import type { Benchmark } from "@/lib/core/benchmarks";
import type { Contender } from "@/lib/core/boards";
import type { RunReport } from "@/lib/core/bundle";
import { type TaskMove, taskMoves } from "@/lib/core/comparison";
import type { Pack, TaskRow } from "@/lib/local/pack";

/** One run of a comparison, from the site's catalog or from files. */
export type Side = {
  /** The run's id on a site, and null offline. */
  id: string | null;
  /** Names its scoring, which never changes. */
  scoring: string;
  /** Which of its upload's runs it is. */
  part: string | null;
  system: string;
  benchmark: Benchmark;
  report: RunReport;
  /** By track. */
  contenders: Map<string, Contender>;
  /** Null where a hidden key withholds the tasks. */
  pack: Pack | null;
};

const known = new LRUCache<string, TaskMove[]>({ maxSize: 1_000_000, sizeCalculation: ({ length }) => length + 1 });

/** Where each task that both runs have on a track went. Null under a hidden key. */
export function movesOn(reference: Side, run: Side, track: string): TaskMove[] | null {
  if (!reference.pack || !run.pack) return null;
  const name = JSON.stringify([reference.scoring, run.scoring, track]);
  const moves = known.get(name) ?? taskMoves(reference.pack.outcomes(track), run.pack.outcomes(track));
  known.set(name, moves);
  return moves;
}

/** The trial that gave a task its end. */
export function rowBehind({ pack }: Side, track: string, task: string): TaskRow | undefined {
  const trials = pack?.rowsWithId(task).filter((row) => row.track === track) ?? [];
  return trials.find(({ status }) => status === "failed") ?? trials[0];
}
