import type { TaskDetail } from "@/lib/local/pack";
import type { Exploration } from "@/lib/site/queries/exploration";
import { api } from "../view";

/** One task of one run, with all that the explorer shows of it. */
export type ExploredTask = Exploration & { task: TaskDetail };

export const hasTask = (exploration: Exploration | null): exploration is ExploredTask => Boolean(exploration?.task);

export const valuesOf = ({ run, scoring, task: { id, track, trial } }: ExploredTask): string =>
  api.taskValues({ run: run.id, scoring: scoring.id, task: id, track, trial });
