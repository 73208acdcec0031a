import { Benchmark, builtInBenchmarks, trackOf } from "@/lib/core/benchmarks";
import { catalog } from "./catalog";
import { type Actor, COMMAND_LINE, recordEvent } from "./events";
import { toJson } from "./json";
import { requeue } from "./queue";
import { Refusal } from "./refusal";
import { remembered } from "./remembered";

/** A delisted benchmark is left out of navigation and has no boards. Its runs still open. */
export type SiteBenchmark = Benchmark & { builtIn: boolean; delisted: boolean };

const bytesOfOwn = (all: readonly SiteBenchmark[]): number =>
  2 * JSON.stringify(all.filter(({ builtIn }) => !builtIn)).length;

export const siteBenchmarks: () => Promise<readonly SiteBenchmark[]> = remembered(async () => {
  const rows = await catalog().siteBenchmark.findMany({ orderBy: { id: "asc" } });
  const own = rows.flatMap(({ definition }) => (definition ? Benchmark.parse(definition) : []));
  return [...own, ...builtInBenchmarks].map((benchmark) => ({
    ...benchmark,
    builtIn: !own.includes(benchmark),
    delisted: rows.some(({ id, delisted }) => delisted && id === benchmark.id),
  }));
}, bytesOfOwn);

export async function requireBenchmark(id: string): Promise<SiteBenchmark> {
  const all = await siteBenchmarks();
  const found = all.find((benchmark) => benchmark.id === id.toLowerCase());
  if (found) return found;
  throw new Refusal(
    "not-found",
    `There is no benchmark "${id}". This site has ${all.map((known) => known.id).join(", ")}.`,
  );
}

/** A new definition that lacks a track would take its board away, and leave its runs without their figures. */
async function requireUsedTracks(benchmark: Benchmark): Promise<void> {
  const used = await catalog().trackSummary.groupBy({
    by: ["track"],
    where: { benchmark: benchmark.id, scoring: { currentOf: { isNot: null } } },
  });
  const dropped = used.find(({ track }) => !trackOf(benchmark, track));
  if (!dropped) return;
  const problem = `This definition lacks the track "${dropped.track}", which has runs, so nothing was changed.`;
  throw new Refusal("conflict", `${problem} Keep the track, or give the new benchmark another id.`);
}

/** Adds a benchmark or replaces its definition. Runs that may be its own are scored again. */
export async function saveBenchmark(benchmark: Benchmark, actor: Actor = COMMAND_LINE): Promise<void> {
  const { id } = benchmark;
  if (builtInBenchmarks.some((builtIn) => builtIn.id === id)) {
    throw new Refusal("conflict", `"${id}" is a built-in benchmark. Give yours another id.`);
  }
  await requireUsedTracks(benchmark);
  const definition = toJson(benchmark);
  await catalog().siteBenchmark.upsert({ where: { id }, create: { id, definition }, update: { definition } });
  await recordEvent(actor, { kind: "benchmark", summary: `saved the definition of ${benchmark.name}`, benchmark: id });
  await requeue({ current: { namedBenchmark: id } });
}

export async function setBenchmarkDelisted(given: string, delisted: boolean, actor: Actor): Promise<void> {
  const { id, name } = await requireBenchmark(given);
  await recordEvent(actor, { kind: "benchmark", summary: `${delisted ? "hid" : "showed"} ${name}`, benchmark: id });
  await catalog().siteBenchmark.upsert({ where: { id }, create: { id, delisted }, update: { delisted } });
}
