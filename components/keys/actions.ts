"use server";

import { z } from "zod";
import { requireAdmin } from "@/lib/auth/access";
import { type Outcome, perform } from "@/lib/http/action";
import { fetchKey, recordKey } from "@/lib/work/add-key";

export async function fetchKeyAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ benchmark: z.string() }), form, async (viewer, { benchmark }) => {
    return { done: (await recordKey(requireAdmin(viewer), await fetchKey(benchmark))).message };
  });
}
