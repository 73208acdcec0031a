import { withQuery } from "@/components/ui/paths";
import type { FactFate } from "@/lib/core/diagnosis";
import type { StepOutline } from "@/lib/core/trace";

/** Where the reader is. It is all in the address, and changes with no trip to the server. */
export type View = {
  step?: number;
  memory?: "all";
  find?: string;
  follow?: string;
  entry?: string;
  from?: number;
  turn?: number;
  alpha?: number;
};

export const LONGEST_PHRASE = 500;
export const DEFAULT_ALPHA = 1;

/** Read by hand, since the browser does it too and is spared zod. What makes no sense counts as absent. */
export function viewOf(params: URLSearchParams): View {
  const text = (name: string): string | undefined => (params.get(name)?.trim() && params.get(name)) || undefined;
  const number = (name: string, form: RegExp): number | undefined =>
    form.test(params.get(name) ?? "") ? Number(params.get(name)) : undefined;
  return {
    step: number("step", /^-?\d+$/),
    memory: text("memory") === "all" ? "all" : undefined,
    find: text("find")?.slice(0, LONGEST_PHRASE),
    follow: text("follow")?.slice(0, LONGEST_PHRASE),
    entry: text("entry"),
    from: number("from", /^\d{1,9}$/),
    turn: number("turn", /^\d{1,9}$/),
    alpha: number("alpha", /^\d{1,2}(\.\d+)?$/),
  };
}

/** Names an episode, and perhaps a task of it, under one scoring, so that no reply about it ever changes. */
export type Source = { run: string; scoring: string; episode: string; trial: number; task?: string; track?: string };

/** One run's part of the explorer. Two stand side by side in a comparison. */
export type Side = {
  source: Source;
  system: string;
  outline: StepOutline[];
  hasSnapshots: boolean;
  /** Whether it has entropies and other trials to be measured against. */
  hasSignal: boolean;
  /** A `probed` one was asked of the agent, and not looked for in memory. */
  facts: (Pick<FactFate, "text" | "lifeline"> & { probed: boolean })[];
  /** The memory entry that the task's diagnosis quotes. */
  quoted?: string;
  /** A few words for each step, where there are no dates to tell them apart. */
  gists: Record<number, string>;
  /** The steps that failures are traced to, each with their number. */
  blamed: [step: number, tasks: number][];
};

const episodeApi = ({ run, episode }: Source): string => `/api/v1/runs/${run}/episodes/${encodeURIComponent(episode)}`;

export const api = {
  step(source: Source, step: number, { memory, find, follow, entry, from, turn }: View): string {
    const { scoring, trial, task, track } = source;
    const query = { scoring, trial, task, track, memory, find, follow, entry, from, turn };
    return withQuery(`${episodeApi(source)}/steps/${step}`, query);
  },
  trail: (source: Source, { follow, entry }: View): string | null =>
    follow || entry
      ? withQuery(`${episodeApi(source)}/trail`, { scoring: source.scoring, trial: source.trial, follow, entry })
      : null,
  signal(source: Source, { alpha = DEFAULT_ALPHA }: View): string {
    const { scoring, trial, task, track } = source;
    return withQuery(`${episodeApi(source)}/signal`, { scoring, trial, task, track, alpha });
  },
  /** These two still lack the `path` of a value. */
  stepValues: (source: Source, step: number): string =>
    withQuery(`${episodeApi(source)}/steps/${step}/value`, { scoring: source.scoring, trial: source.trial }),
  taskValues: ({ run, scoring, trial, task = "", track }: Omit<Source, "episode">): string =>
    withQuery(`/api/v1/runs/${run}/tasks/${encodeURIComponent(task)}/value`, { scoring, trial, track }),
  value: (values: string, path: string): string => `${values}&path=${encodeURIComponent(path)}`,
};

/** The steps of all sides, in order. */
export const stepsOf = (sides: readonly Side[]): number[] =>
  [...new Set(sides.flatMap(({ outline }) => outline.map(({ step }) => step)))].sort((a, b) => a - b);

/** The position of a step or, if there is none of that number, of the last before it. */
export const positionOf = (steps: readonly number[], wanted: number): number =>
  Math.max(
    0,
    steps.findLastIndex((step) => step <= wanted),
  );
