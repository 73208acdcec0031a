"use server";

import { z } from "zod";
import { Cause } from "@/lib/core/bundle";
import { type Outcome, perform } from "@/lib/site/http/action";
import { LONGEST_NOTE } from "@/lib/site/queries/notes";
import { packOf } from "@/lib/site/queries/pack";
import { requireOwnRun } from "@/lib/site/queries/run";
import { requireTask } from "@/lib/site/queries/step";
import { saveNote } from "@/lib/site/store/notes";

const NoteFields = z.object({
  run: z.string(),
  task: z.string(),
  track: z.string(),
  trial: z.coerce.number().int(),
  cause: Cause.nullable().default(null),
  // A form sends each line break as two characters.
  text: z
    .string()
    .overwrite((text) => text.replaceAll("\r\n", "\n").replaceAll("\0", "").trim())
    .max(LONGEST_NOTE)
    .default(""),
});

export async function writeNote(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(NoteFields, form, async (viewer, { run, ...note }) => {
    requireTask(await packOf(await requireOwnRun(viewer, run)), note);
    await saveNote({ runId: run, ...note });
    return { done: note.cause || note.text ? "Saved." : "Removed." };
  });
}
