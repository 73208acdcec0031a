import { trackOf } from "@/lib/core/benchmarks";
import type { Declared } from "@/lib/core/bundle";
import { hiddenKeys } from "@/lib/site/queries/secrecy";
import { overQuota } from "@/lib/site/store/attempts";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";

/** Refuses at once what the worker would refuse later, where the declared fields tell that a hidden key will grade it. */
export async function requireQuota(ownerId: string, { benchmark: named, track }: Declared): Promise<void> {
  const benchmark = named && (await siteBenchmarks()).find(({ id }) => id === named.toLowerCase());
  if (!benchmark) return;
  const hidden = await hiddenKeys();
  const tracks = track && trackOf(benchmark, track) ? [track] : benchmark.tracks.map(({ id }) => id);
  if (!tracks.every((id) => hidden(benchmark.id, id))) return;
  const refusal = await overQuota({ ownerId, benchmark: benchmark.id, needed: 1 });
  if (refusal) throw refusal;
}
