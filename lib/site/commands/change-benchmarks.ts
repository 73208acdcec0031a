import type { Benchmark } from "@/lib/core/benchmarks";
import type { Source } from "@/lib/local/files";
import { readDefinition } from "@/lib/local/pipeline";
import type { Member } from "@/lib/site/auth/access";
import { quotaOf } from "@/lib/site/store/attempts";
import { requireBenchmark, saveBenchmark } from "@/lib/site/store/benchmarks";
import { recordEvent } from "@/lib/site/store/events";
import { removeSandboxRuns, SANDBOX } from "@/lib/site/store/sandbox-runs";

export { Quota } from "@/lib/site/store/attempts";
export { setBenchmarkDelisted } from "@/lib/site/store/benchmarks";

export async function addBenchmark(admin: Member, definition: Source): Promise<Benchmark> {
  const benchmark = await readDefinition(definition);
  await saveBenchmark(benchmark, admin);
  return benchmark;
}

export async function removeSandbox(admin: Member): Promise<void> {
  const summary = "removed the sandbox's reference runs";
  await recordEvent(admin, { kind: "deleted", summary, benchmark: SANDBOX, isPublic: true });
  await removeSandboxRuns();
}

export async function setQuota(admin: Member, benchmark: string, quota: number): Promise<void> {
  const { id, name } = await requireBenchmark(benchmark);
  await quotaOf(id).set(quota);
  await recordEvent(admin, { kind: "setting", summary: `set the daily quota of ${name} to ${quota}`, benchmark: id });
}
