import { type Benchmark, trackOf } from "@/lib/core/benchmarks";

/** Wider than any grader's list, so that no reply can earn an abstention without counting as one here. */
const DECLINING =
  /no information|not (?:mentioned|specified|stated)|never (?:mentioned|said|told)|(?:do not|don['’]t) know|can(?:not|['’]t) (?:be )?(?:answer|determine|tell)|^\W*unknown\W*$/i;

export const declines = (answer: string): boolean => DECLINING.test(answer);

/** Whether the right reply to such tasks is to decline. */
export function testsAbstention(benchmark: Benchmark, track: string, ability?: string | null): boolean {
  const family = benchmark.abilities.find(({ id }) => id === ability)?.family ?? trackOf(benchmark, track)?.family;
  return family === "abstention";
}
