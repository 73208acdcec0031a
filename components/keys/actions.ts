"use server";

import { z } from "zod";
import { requireAdmin } from "@/lib/site/auth/access";
import { fetchKey, recordKey } from "@/lib/site/commands/add-key";
import { type Outcome, perform } from "@/lib/site/http/action";

export async function fetchKeyAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ benchmark: z.string() }), form, async (viewer, { benchmark }) => {
    return { done: (await recordKey(requireAdmin(viewer), await fetchKey(benchmark))).message };
  });
}
