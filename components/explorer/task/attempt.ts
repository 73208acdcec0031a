import type { TaskDetail } from "@/lib/local/pack";
import type { Exploration } from "@/lib/site/queries/exploration";
import { api } from "../view";

/** One run's go at one task. */
export type Attempt = Exploration & { task: TaskDetail };

export const isAttempt = (exploration: Exploration | null): exploration is Attempt => Boolean(exploration?.task);

export const valuesOf = ({ run, scoring, task: { id, track, trial } }: Attempt): string =>
  api.taskValues({ run: run.id, scoring: scoring.id, task: id, track, trial });
