import { refresh } from "next/cache";
import { z } from "zod";
import { filledFields, InputError } from "@/lib/core/bundle";
import type { Viewer } from "@/lib/site/auth/access";
import { Refusal } from "@/lib/site/store/refusal";
import { formProblem } from "./form-problem";
import { currentViewer } from "./page";

/** What a form shows after it is sent. `secret` is a token or link that can be shown only this once. */
export type Outcome = { error?: string; signedOut?: boolean; done?: string; secret?: string };
export type FormAction = (previous: Outcome, form: FormData) => Promise<Outcome>;

export const NoFields = z.object({});

/** The body of every server action: parse the form, do the work as its viewer, and refresh the page or say what is wrong. */
export async function perform<Schema extends z.ZodType>(
  schema: Schema,
  form: FormData,
  work: (viewer: Viewer, fields: z.output<Schema>) => Promise<Outcome | undefined>,
): Promise<Outcome> {
  const fields = filledFields(form);
  const parsed = schema.safeParse(fields);
  if (!parsed.success) return { error: parsed.error.issues.map((issue) => formProblem(issue, fields))[0] };
  const viewer = await currentViewer();
  try {
    const outcome = await work(viewer, parsed.data);
    refresh();
    return outcome ?? {};
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof InputError)) throw error;
    // To someone whose session has ended, their own private run does not exist.
    const isSignedOut = !viewer.user && error instanceof Refusal && ["signed-out", "not-found"].includes(error.kind);
    return isSignedOut
      ? { error: "You are signed out, so nothing was changed.", signedOut: true }
      : { error: error.message };
  }
}
