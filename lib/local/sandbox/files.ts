import { FORMAT, Key, type KeyRecord, type Manifest, type Result, type Step } from "@/lib/core/bundle";
import { type ExportedFile, exportKey, jsonLines } from "@/lib/local/pipeline/key-export";
import { play } from "./agent/play";
import { REASONER, VOCABULARY } from "./agent/reasoner";
import { Dice } from "./dice";
import type { Policy } from "./policies";
import { type Story, storiesOf } from "./world";

export function manifestOf({ name, description, baseline, parameters }: Policy, seed: number): Manifest {
  return {
    format: FORMAT,
    benchmark: "sandbox",
    system: name,
    reasoner: REASONER,
    baseline,
    parameters,
    synthetic: true,
    probe: { model: REASONER, question: "What is the value of each thing that you track?", vocabulary: VOCABULARY },
    notes: `${description} A reference policy on simulated people (seed ${seed}). It says nothing of any real system.`,
  };
}

/** One persona's share of each JSON Lines file. */
export async function* filesOf(
  seed: number,
  persona: number,
  policies: readonly Policy[],
): AsyncGenerator<ExportedFile> {
  const stories = storiesOf(seed, persona);
  const place = { file: null };
  const key = await Key.from(
    stories.flatMap(({ tasks, steps }): KeyRecord[] => [
      ...tasks.map((task) => ({ kind: "task" as const, task, place })),
      ...steps.map((session) => ({ kind: "session" as const, session, place })),
    ]),
  );
  yield { name: "key.jsonl", lines: jsonLines(key.tasks) };
  yield* exportKey(key).filter(({ name }) => persona === 0 || name.endsWith(".jsonl"));
  for (const policy of policies) {
    const runs = stories.flatMap(({ episode, steps, tasks: all }) => {
      const tasks = all.filter(({ track = "" }) => policy.tracks?.includes(track) ?? true);
      return tasks.length ? trialsOf({ episode, steps, tasks }, policy, seed) : [];
    });
    yield { name: `runs/${policy.id}/steps.jsonl`, lines: jsonLines(runs.flatMap(({ steps }) => steps)) };
    yield { name: `runs/${policy.id}/results.jsonl`, lines: jsonLines(runs.flatMap(({ results }) => results)) };
  }
}

/** The policy gets sessions and questions only. The hidden world joins its steps afterwards, for the reader. */
export function trialsOf(
  { episode, steps, tasks }: Pick<Story, "episode" | "steps" | "tasks">,
  policy: Policy,
  seed: number,
): { steps: Step[]; results: Result[] }[] {
  const sessions = steps.map(({ step, time, messages }) => ({ step, time, messages }));
  const questions = tasks.map(({ task, step, question, options }) => ({ task, step, question, options }));
  const trials = tasks[0]?.track === "multi-hop" ? (policy.trials ?? 1) : 1;
  return Array.from({ length: trials }, (_, count) => {
    const played = play(policy.create(new Dice(seed, episode, policy.id, count)), sessions, questions);
    const trial = trials > 1 ? count : undefined;
    return {
      steps: played.steps.map((step, index) => ({ episode, trial, ...step, world: steps[index]?.world })),
      results: played.results.map((result) => ({ ...result, trial })),
    };
  });
}
