import { builtInBenchmarks } from "@/lib/core/benchmarks";
import { InputError } from "@/lib/core/bundle";
import { withUpload } from "@/lib/local/files";
import type { LocalWork } from "@/lib/local/pipeline";
import { readKey } from "@/lib/local/pipeline/read-key";
import { checkFolder, openReplies } from "./probe-folder";
import type { ProbeListener, ProbeOutcome, ProbeSettings } from "./probe-settings";
import { ProbeSource } from "./probe-source";
import { Prober } from "./prober";
import type { ReplyFile } from "./reply-file";

/** Writes the upload's runs again as bundles, with a probe on each step of every episode that has snapshots. */
export async function probeUpload(
  path: string,
  settings: ProbeSettings,
  { declared = {}, benchmarks = builtInBenchmarks }: Pick<LocalWork, "declared" | "benchmarks"> = {},
  listener: ProbeListener = {},
): Promise<ProbeOutcome | null> {
  checkFolder(settings.out, path);
  const key = settings.key === undefined ? null : (await readKey({ location: settings.key })).key;
  return withUpload({ location: path }, async (upload) => {
    const sources = await ProbeSource.allOf(upload, declared, key, benchmarks);
    let replies: ReplyFile | undefined;
    try {
      for (const source of sources) await source.load();
      if (!sources.some(({ hasSnapshots }) => hasSnapshots)) {
        const remedy = 'A bundle records it as "memory" or "changes" in steps.jsonl.';
        throw new InputError({ file: upload.name }, "no step records memory, so there is nothing to probe.", remedy);
      }
      replies = openReplies(settings.out, settings.dryRun);
      const prober = new Prober(sources, settings, replies);
      const plan = prober.plan();
      listener.onPlan?.(plan);
      if (settings.dryRun) return null;
      await prober.ask((calls) => listener.onProgress?.(calls, plan.calls));
      return await prober.write();
    } finally {
      replies?.close();
      for (const source of sources) source.close();
    }
  });
}
