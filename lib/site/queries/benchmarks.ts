import type { Benchmark } from "@/lib/core/benchmarks";
import { quotaOf } from "@/lib/site/store/attempts";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { countSandboxRuns } from "@/lib/site/store/sandbox-runs";

/** Every benchmark of the site, delisted ones too, and how many reference runs the sandbox has. */
export async function benchmarkOverview(): Promise<{
  benchmarks: Awaited<ReturnType<typeof siteBenchmarks>>;
  sandboxRuns: number;
}> {
  const [benchmarks, sandboxRuns] = await Promise.all([siteBenchmarks(), countSandboxRuns()]);
  return { benchmarks, sandboxRuns };
}

export const dailyQuotaOf = ({ id }: Pick<Benchmark, "id">): Promise<number> => quotaOf(id).get();
