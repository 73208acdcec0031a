"use server";

import { z } from "zod";
import { Declared } from "@/lib/bundle";
import { type Outcome, perform } from "@/lib/http/action";
import { requireOwnRun } from "@/lib/queries/run";
import { publishRun, redeclareRun } from "@/lib/store/run-life";

const OfRun = z.object({ run: z.string() });

export async function publishAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(OfRun, form, async (viewer, { run }) => {
    await publishRun((await requireOwnRun(viewer, run)).id);
    return {};
  });
}

/** Changes the declared fields that the form has, also to nothing where one is left blank, and keeps the others. */
export async function redeclareAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(Declared.extend(OfRun.shape), form, async (viewer, { run, ...given }) => {
    const { id, declared } = await requireOwnRun(viewer, run);
    const kept = Object.entries(declared).filter(([field]) => !form.has(field));
    await redeclareRun(id, { ...Object.fromEntries(kept), ...given });
    return {};
  });
}
