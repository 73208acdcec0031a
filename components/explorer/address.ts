import { z } from "zod";
import { TaskQuery } from "@/lib/local/pack";
import { type SearchParams, viewState } from "@/lib/site/http/page";
import { type View, viewOf } from "./view";

const Choice = z.object({ with: z.string().optional(), trial: z.coerce.number().int().optional() });

/** `list` is the task list that the reader came from. `trial` names this task's, and is no part of it. */
export type Address = z.infer<typeof Choice> & { list: Partial<TaskQuery>; view: View };

export function addressOf(given: SearchParams): Address {
  const texts = Object.entries(given).flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : []));
  const list = Object.entries(viewState(TaskQuery, given)).filter(([name]) => name !== "trial" && given[name]);
  return { ...viewState(Choice, given), list: Object.fromEntries(list), view: viewOf(new URLSearchParams(texts)) };
}
