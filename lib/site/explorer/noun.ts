import type { Pack } from "@/lib/local/pack";
import { hasReward } from "./graded-task";

/** A conversation has sessions, and an agent's trajectory steps. */
export type Noun = "session" | "step";

/** A task that errored has no reward, so the first alone would not tell. */
const TASKS_READ = 20;

const nouns = new WeakMap<Pack, Noun>();

/** What every page calls a run's steps. */
export function nounOf(pack: Pack): Noun {
  const known = nouns.get(pack);
  if (known) return known;
  const { rows } = pack.page({ sort: "n", order: "asc", page: 1, size: TASKS_READ });
  const noun = rows.some((row) => hasReward(pack.lines(row))) ? "step" : "session";
  nouns.set(pack, noun);
  return noun;
}
