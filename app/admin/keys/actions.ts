"use server";

import { z } from "zod";
import { requireAdmin } from "@/lib/auth/access";
import { type Outcome, perform } from "@/lib/http/action";
import { withFormFile } from "@/lib/http/form-file";
import { recordAct } from "@/lib/store/acts";
import { Quota, quotaOf } from "@/lib/store/attempts";
import { requireBenchmark } from "@/lib/store/benchmarks";
import { recordKey } from "@/lib/work/add-key";
import { excludeTasks } from "@/lib/work/exclude-tasks";

export async function excludeTasksAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ benchmark: z.string(), file: z.file() }), form, async (viewer, { benchmark, file }) => {
    const admin = requireAdmin(viewer);
    const reply = await withFormFile(file, (source) => excludeTasks(benchmark, source));
    return { done: (await recordKey(admin, reply, "erratum")).message };
  });
}

export async function quotaAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ benchmark: z.string(), quota: Quota }), form, async (viewer, { benchmark, quota }) => {
    const admin = requireAdmin(viewer);
    const { id, name } = await requireBenchmark(benchmark);
    await quotaOf(id).set(quota);
    await recordAct(admin, { kind: "setting", summary: `set the daily quota of ${name} to ${quota}`, benchmark: id });
    return { done: "Saved." };
  });
}
