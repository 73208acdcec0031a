import { z } from "zod";
import { type Declared, InputError, type Notice } from "@/lib/bundle";
import { withUpload } from "@/lib/files";
import { readKey } from "@/lib/pipeline/read-key";
import { ModelSettings } from "./chat-model";
import { checkFolder, openReplies } from "./probe-folder";
import { ProbeSource } from "./probe-source";
import { Prober } from "./prober";
import type { ReplyFile } from "./reply-file";

const Count = z.coerce.number().int().positive();

export const ProbeSettings = ModelSettings.extend({
  out: z.string().min(1),
  key: z.string().optional(),
  question: z.string().trim().min(1),
  alternatives: Count.default(20),
  maxTokens: Count.default(256),
  vocabulary: Count.optional(),
  dryRun: z.boolean().default(false),
});
export type ProbeSettings = z.infer<typeof ProbeSettings>;

/** How many steps will get a probe, how many different memories they hold, and how many of those have no reply yet. */
export type ProbePlan = { steps: number; memories: number; calls: number; notices: Notice[] };
export type ProbeListener = { onPlan?(plan: ProbePlan): void; onProgress?(calls: number, of: number): void };

/** In steps. `unprobed` names each that has none, with the reason. */
export type ProbeOutcome = { probed: number; truncated: number; unprobed: string[] };

/** Writes the upload's runs again as bundles, with a probe on each step of every episode that has snapshots. */
export async function probeUpload(
  path: string,
  settings: ProbeSettings,
  declared: Declared = {},
  listener: ProbeListener = {},
): Promise<ProbeOutcome | null> {
  checkFolder(settings.out, path);
  const key = settings.key === undefined ? null : (await readKey({ location: settings.key })).key;
  return withUpload({ location: path }, async (upload) => {
    const sources = await ProbeSource.allOf(upload, declared, key);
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
