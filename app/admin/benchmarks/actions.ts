"use server";

import { z } from "zod";
import { readDefinition } from "@/lib/local/pipeline";
import { requireAdmin } from "@/lib/site/auth/access";
import { NoFields, type Outcome, perform } from "@/lib/site/http/action";
import { withFormFile } from "@/lib/site/http/form-file";
import { saveBenchmark, setBenchmarkDelisted } from "@/lib/site/store/benchmarks";
import { recordEvent } from "@/lib/site/store/events";
import { removeSandboxRuns, SANDBOX } from "@/lib/site/store/sandbox-runs";

export async function addBenchmarkAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ file: z.file() }), form, async (viewer, { file }) => {
    const admin = requireAdmin(viewer);
    const benchmark = await withFormFile(file, readDefinition);
    await saveBenchmark(benchmark, admin);
    return { done: `${benchmark.name} is saved. Add its key next, so that the server can grade its runs.` };
  });
}

export async function delistBenchmarkAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(
    z.object({ benchmark: z.string(), delisted: z.stringbool() }),
    form,
    async (viewer, { benchmark, delisted }) => {
      await setBenchmarkDelisted(benchmark, delisted, requireAdmin(viewer));
      return {};
    },
  );
}

export async function removeSandboxAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(NoFields, form, async (viewer) => {
    const summary = "removed the sandbox's reference runs";
    await recordEvent(requireAdmin(viewer), { kind: "deleted", summary, benchmark: SANDBOX, isPublic: true });
    await removeSandboxRuns();
    return {};
  });
}
