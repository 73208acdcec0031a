"use server";

import { z } from "zod";
import { requireAdmin } from "@/lib/auth/access";
import { type Outcome, perform } from "@/lib/http/action";
import { withFormFile } from "@/lib/http/form-file";
import { excludeTasks } from "@/lib/work/exclude-tasks";

export async function excludeTasksAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ benchmark: z.string(), file: z.file() }), form, async (viewer, { benchmark, file }) => {
    requireAdmin(viewer);
    return { done: (await withFormFile(file, (source) => excludeTasks(benchmark, source))).message };
  });
}
