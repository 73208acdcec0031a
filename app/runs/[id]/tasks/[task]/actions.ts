"use server";

import { z } from "zod";
import { Cause } from "@/lib/core/bundle";
import { writeNote } from "@/lib/site/commands/write-note";
import { type Outcome, perform } from "@/lib/site/http/action";
import { LONGEST_NOTE } from "@/lib/site/queries/notes";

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

export async function writeNoteAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(NoteFields, form, async (viewer, { run, ...note }) => {
    await writeNote(viewer, run, note);
    return { done: note.cause || note.text ? "Saved." : "Removed." };
  });
}
