import { expect, test } from "vitest";
import { storedLine } from "@/lib/local/pack";
import { Episodes } from "./episodes";
import { processEpisode } from "./process-episode";

const task = { task: "home", episode: "ada", gold: "Tartu", facts: [{ text: "Tartu", step: 1 }] };
const line = storedLine({ task, result: { task: "home", answer: "no idea" } });
const TASKS = [{ n: 0, track: "main", id: "home", status: "failed", line }];

function jobWith(filler: number) {
  const others = Array.from({ length: filler }, (_, at) => `Owns stamp number ${at}`);
  const episodes = new Episodes(null, undefined);
  episodes.add({ episode: "ada", step: 1, memory: ["Lives in Tartu", ...others] });
  episodes.add({ episode: "ada", step: 5, memory: ["Lives in Tartu", ...others] });
  episodes.add({ episode: "ada", step: 9, memory: ["Likes tea", ...others] });
  return { episode: episodes.end(), tasks: TASKS, vocabulary: undefined, inKey: { lastAsked: 12 }, encode: true };
}

test.each([
  ["steps", 2],
  ["replayed", 3000],
])("a job that holds its episode as %s, and its outcome, can cross to another thread", (form, filler) => {
  const job = jobWith(filler);
  expect(job.episode).toHaveProperty(form);
  const copy = structuredClone(job);
  const outcome = processEpisode(job);

  expect(job).toStrictEqual(copy);
  expect(structuredClone(processEpisode(copy))).toStrictEqual(outcome);
  expect(outcome.tasks[0].examined).toMatchObject({ diagnosis: { cause: "forgotten", step: 9 }, distances: [2] });
  expect(outcome.misfit.message).toContain("end at 9");
  expect(outcome.encoded.blocks.flatMap(({ json }) => JSON.parse(json).steps).map(({ step }) => step)).toEqual([
    1, 5, 9,
  ]);
});
