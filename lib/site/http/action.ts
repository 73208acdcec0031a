import { refresh } from "next/cache";
import { z } from "zod";
import { filledFields, InputError, parseAt } from "@/lib/core/bundle";
import type { Viewer } from "@/lib/site/auth/access";
import { Refusal } from "@/lib/site/store/refusal";
import { currentViewer } from "./page";

/** What a form shows after it is sent. `secret` is a token or link that can be shown only this once. */
export type Outcome = { error?: string; done?: string; secret?: string };
export type FormAction = (previous: Outcome, form: FormData) => Promise<Outcome>;

export const NoFields = z.object({});

/** The body of every server action: parse the form, do the work as its viewer, and refresh the page or say what is wrong. */
export async function perform<Schema extends z.ZodType>(
  schema: Schema,
  form: FormData,
  work: (viewer: Viewer, fields: z.output<Schema>) => Promise<Outcome | undefined>,
): Promise<Outcome> {
  try {
    const outcome = await work(await currentViewer(), parseAt(schema, filledFields(form), { file: null }));
    refresh();
    return outcome ?? {};
  } catch (error) {
    if (error instanceof Refusal || error instanceof InputError) return { error: error.message };
    throw error;
  }
}
