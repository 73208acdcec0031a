import { NO_SPREAD } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import { type CurveStep, entropyAt, type ProbedTrack } from "./probed";

/** A step whose entropy is above that of the step before. `tasks` were asked at it or later, and `failed` of them. */
export type Rise = Pick<CurveStep, "step" | "added" | "updated" | "deleted"> & {
  episode: string;
  trial: number;
  from: number;
  to: number;
  tasks: number;
  failed: number;
};

const sizeOf = ({ from, to }: Pick<Rise, "from" | "to">): number => to - from;

/** Largest first. A rise across a step with no probe is passed over, since it names no one change of memory. */
export function largestRises({ tasks, provenance }: ProbedTrack, most: number): Rise[] {
  const rises: Rise[] = [];
  for (const [{ episode, trial, steps }, members] of groupBy(tasks, ({ curve }) => curve)) {
    const asked = members.reduce((last, { seen }) => Math.max(last, seen), 0);
    let from: number | null = null;
    for (const [at, here] of steps.slice(0, asked).entries()) {
      const to = entropyAt(here, provenance);
      const toBeat = sizeOf(rises[most - 1] ?? { from: 0, to: 0 }) + NO_SPREAD;
      if (from !== null && to !== null && to - from > toBeat) {
        const later = members.filter(({ seen }) => seen > at);
        const { step, added, updated, deleted } = here;
        const failed = later.filter((task) => task.failed).length;
        rises.push({ episode, trial, step, from, to, added, updated, deleted, tasks: later.length, failed });
        rises.sort((a, b) => sizeOf(b) - sizeOf(a)).splice(most);
      }
      from = to;
    }
  }
  return rises;
}
