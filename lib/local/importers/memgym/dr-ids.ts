import { DR_STRATA } from "@/lib/core/benchmarks/memgym";
import type { Key, Task } from "@/lib/core/bundle";

/** The dataset has 1,194 rows, and seven of them repeat the id of another. */
const REPEATS_IN_DATASET = 7;

export function stratumOfHops(hops: number | undefined): string | undefined {
  if (hops === undefined) return undefined;
  return hops === 5 || hops === 6 ? "56hop" : `${hops}hop`;
}

/** Results are named after the dataset file, such as `4hop_paper_run_eval_ir_bm25.json`. */
export const stratumOfName = (name: string): string | undefined =>
  DR_STRATA.find((stratum) => new RegExp(`(^|\\D)${stratum}`).test(name));

/** Names the rows of one run or key: by stratum and id, and with a number where that id was there before. */
export class DrIds {
  private readonly seen = new Map<string, number>();
  repeats = 0;

  constructor(
    private readonly key: Key | null,
    private readonly mostRepeats: number = REPEATS_IN_DATASET,
  ) {}

  /** A repeat that the dataset cannot explain keeps the plain name, and so is found to be a duplicate. */
  next(id: string, statedStratum: string | undefined): Pick<Task, "task" | "episode" | "cluster" | "slices"> {
    const keyed = this.key?.tracks.get("dr");
    const stratum = [statedStratum, ...DR_STRATA].find((one) => keyed?.has(`${one}/${id}`)) ?? statedStratum;
    const name = stratum ? `${stratum}/${id}` : id;
    const count = (this.seen.get(name) ?? 0) + 1;
    this.seen.set(name, count);
    const numbered = `${name}#${count}`;
    const explained = count > 1 && (keyed ? keyed.has(numbered) : this.repeats < this.mostRepeats);
    if (explained) this.repeats++;
    const task = explained ? numbered : name;
    return { task, episode: task, cluster: name, slices: stratum ? { stratum } : undefined };
  }
}
