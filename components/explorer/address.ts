import { z } from "zod";
import type { Query } from "@/components/ui/paths";
import { TaskQuery, type TaskRow } from "@/lib/local/pack";
import { type SearchParams, viewState } from "@/lib/site/http/page";
import { type View, viewOf } from "./view";

const Choice = z.object({
  with: z.string().optional(),
  track: z.string().optional(),
  trial: z.coerce.number().int().optional(),
});

/** `track` and `trial` name the task. `list` is the task list that the reader came from. */
export type Address = z.infer<typeof Choice> & { list: Partial<TaskQuery>; view: View };

/** A task's address within a list. The list's own `track` and `trial` filters go by other names there. */
export function taskQuery(task: Pick<TaskRow, "track" | "trial">, { track, trial, ...list }: Query): Query {
  return { ...list, listTrack: track, listTrial: trial, track: task.track, trial: task.trial || null };
}

export function addressOf(given: SearchParams): Address {
  const texts = Object.entries(given).flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : []));
  const listed: SearchParams = { ...given, track: given.listTrack, trial: given.listTrial };
  const list = Object.entries(viewState(TaskQuery, listed)).filter(([name]) => listed[name]);
  return { ...viewState(Choice, given), list: Object.fromEntries(list), view: viewOf(new URLSearchParams(texts)) };
}
