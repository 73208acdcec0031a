"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { paths } from "@/components/ui/paths";
import { requireMember } from "@/lib/site/auth/access";
import { SAMPLES, submitSample } from "@/lib/site/commands/samples";
import { type Outcome, perform } from "@/lib/site/http/action";

export async function trySampleAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ sample: z.enum(SAMPLES) }), form, async (viewer, { sample }) =>
    redirect(paths.run(await submitSample(requireMember(viewer).id, sample))),
  );
}
