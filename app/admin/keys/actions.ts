"use server";

import { z } from "zod";
import { requireAdmin } from "@/lib/site/auth/access";
import { recordKey } from "@/lib/site/commands/add-key";
import { Quota, setQuota } from "@/lib/site/commands/change-benchmarks";
import { excludeTasks } from "@/lib/site/commands/exclude-tasks";
import { type Outcome, perform } from "@/lib/site/http/action";
import { withFormFile } from "@/lib/site/http/form-file";

export async function excludeTasksAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ benchmark: z.string(), file: z.file() }), form, async (viewer, { benchmark, file }) => {
    const admin = requireAdmin(viewer);
    const reply = await withFormFile(file, (source) => excludeTasks(benchmark, source));
    return { done: (await recordKey(admin, reply, "erratum")).message };
  });
}

export async function quotaAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ benchmark: z.string(), quota: Quota }), form, async (viewer, { benchmark, quota }) => {
    await setQuota(requireAdmin(viewer), benchmark, quota);
    return { done: "Saved." };
  });
}
