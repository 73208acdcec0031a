"use server";

import { z } from "zod";
import { requireAdmin } from "@/lib/site/auth/access";
import { addBenchmark, removeSandbox, setBenchmarkDelisted } from "@/lib/site/commands/change-benchmarks";
import { NoFields, type Outcome, perform } from "@/lib/site/http/action";
import { withFormFile } from "@/lib/site/http/form-file";

export async function addBenchmarkAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ file: z.file() }), form, async (viewer, { file }) => {
    const admin = requireAdmin(viewer);
    const benchmark = await withFormFile(file, (source) => addBenchmark(admin, source));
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
    await removeSandbox(requireAdmin(viewer));
    return {};
  });
}
