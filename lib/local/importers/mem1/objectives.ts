import { z } from "zod";
import { type KeyTask, Text } from "@/lib/core/bundle";

const TRACK = "multi-objective-qa";

const Accepted = z.array(Text).min(1);

/** The accepted answers of each objective. The harness writes a single question's as a flat list. */
export const Gold = z.union([z.array(Accepted).min(1), Accepted.transform((accepted) => [accepted])], {
  error: "expected a list of accepted answers for each objective",
});

const QUESTIONS_START = "Answer the following questions: ";

/** Each dataset numbers its rows from 0, so the number of objectives is part of the id. */
export function taskOf(index: string, objectives: number, prompt?: string, gold?: string[][]): KeyTask {
  const task = `${objectives}#${index}`;
  const question = prompt?.split(QUESTIONS_START).at(-1)?.trim();
  return { task, track: TRACK, episode: task, slices: { objectives: String(objectives) }, question, gold };
}
