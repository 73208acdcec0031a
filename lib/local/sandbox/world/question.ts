import type { Fact, KeyTask } from "@/lib/core/bundle";
import { asks, fill, named, relations } from "../wording";
import type { Story, Told } from "./story";

/** A question with its true answer: the value of each field, and every fact on the way to those. */
type Posed = { question: string; values: Record<string, string>; facts: Told[] };
export type Draft = Omit<KeyTask, "task" | "facts"> & { facts?: Told[] };

export function pose(story: Story, id: string, subject = story.user): Posed {
  const { wordings, format, paths } = named(asks, id);
  const question = `${fill(story.dice.draw(wordings), { user: story.user, subject })} ${format}`;
  const posed: Posed = { question, values: {}, facts: [] };
  for (const [field, path] of Object.entries(paths)) {
    let at = named(relations, path[0]).of === "user" ? story.user : subject;
    for (const relation of path) {
      const told = story.history(relation, at).at(-1);
      if (!told) break;
      posed.facts.push(told);
      at = told.text;
      posed.values[field] = at;
    }
  }
  return posed;
}

/** A subject is given where it is a name, such as a friend's or a town's, which tells like facts apart. */
function factOf({ text, step, replaces, subject }: Told): Fact {
  return { text, step, replaces, subject: /^[A-Z]/.test(subject) ? subject : undefined };
}

/** Asks a task after the current step. Its id is only a count, so that it gives nothing away. */
export function setTask(story: Story, { facts, ...draft }: Draft): void {
  story.tasks.push({
    task: `${story.episode}-q${story.tasks.length + 1}`,
    episode: story.episode,
    step: story.steps.length,
    ...draft,
    facts: facts?.map(factOf),
  });
}
