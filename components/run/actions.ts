"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { Declared } from "@/lib/core/bundle";
import { ShortText } from "@/lib/site/api/paging";
import { changeRun, deleteOwnRun } from "@/lib/site/commands/change-run";
import { removeRunMemory } from "@/lib/site/commands/run-memory";
import { type Outcome, perform } from "@/lib/site/http/action";

const OfRun = z.object({ run: ShortText });
const Flag = z.stringbool().optional();
const Changes = OfRun.extend({
  published: Flag,
  shared: Flag,
  hidden: Flag,
  reference: Flag,
  control: Flag,
  baselineRun: ShortText.optional(),
  supersededBy: ShortText.optional(),
});

/** Null for each of these fields that the form has, so that one left blank is cleared and the others are kept. */
const cleared = (form: FormData, fields: readonly string[]): Record<string, null> =>
  Object.fromEntries(fields.filter((field) => form.has(field)).map((field) => [field, null]));

export async function publishAction(_: Outcome, form: FormData): Promise<Outcome> {
  const Fields = Declared.pick({ system: true, reasoner: true, judge: true }).extend(OfRun.shape);
  return perform(Fields, form, async (viewer, { run, ...named }) => {
    await changeRun(viewer, run, { published: true, declared: Object.keys(named).length ? named : undefined });
    return {};
  });
}

export async function redeclareAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(Declared.extend(OfRun.shape), form, async (viewer, { run, ...given }) => {
    await changeRun(viewer, run, { declared: { ...cleared(form, Declared.keyof().options), ...given } });
    return { done: "Saved." };
  });
}

export async function removeMemoryAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(OfRun, form, async (viewer, { run }) => {
    await removeRunMemory(viewer, run);
    return {};
  });
}

export async function changeRunAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(Changes, form, async (viewer, { run, ...given }) => {
    const choices = cleared(form, ["baselineRun", "supersededBy"]);
    await changeRun(viewer, run, { ...choices, ...given });
    return { done: Object.keys(choices).length ? "Saved." : undefined };
  });
}

export async function deleteRunAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(OfRun, form, async (viewer, { run }) => {
    await deleteOwnRun(viewer, run);
    redirect("/runs?mine=true");
  });
}
