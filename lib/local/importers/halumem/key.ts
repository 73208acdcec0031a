import { z } from "zod";
import { HALUMEM_ABILITIES } from "@/lib/core/benchmarks/halumem";
import { type Fact, Id, InputError, parseAt, Text } from "@/lib/core/bundle";
import { readRows, type UploadFile } from "@/lib/local/files";
import { incidental, Label, maybe } from "../foreign";
import type { KeyImporter } from "../importer";
import { storyTime } from "../story-time";
import { asIdPart, countingRepeats } from "../text-ids";

const Point = z.object({ memory_content: Text, original_memories: incidental(z.array(Text)) });
const Question = z.object({
  question: z.string(),
  answer: Text,
  question_type: Label,
  evidence: maybe(z.array(Point)),
});
const User = z.object({
  uuid: Id,
  sessions: z.array(
    z.object({
      dialogue: maybe(z.array(z.object({ role: z.string(), content: Text, timestamp: Label }))),
      memory_points: maybe(z.array(Point)),
      questions: maybe(z.array(Question)),
    }),
  ),
});

const isDataset = (file: UploadFile): boolean => file.has("uuid", "sessions", "memory_points");

/** The key has only the questions. Which memories are judged for extraction or updating depends on the system. */
export const halumemKeyImporter: KeyImporter = {
  id: "halumem",
  name: "HaluMem's dataset file",
  benchmark: "halumem",
  signature: ["uuid", "persona_info", "sessions", "memory_points", "dialogue"],
  recognises: ({ files }) => files.some(isDataset),
  async *read({ files }) {
    const [file, other] = files.filter(isDataset);
    if (file && other) {
      const remedy = "Give one of them: Medium and Long number their sessions differently.";
      throw new InputError({ file: other.path }, `this is a second dataset file, beside ${file.path}.`, remedy);
    }
    for await (const { value, place } of file ? readRows(file) : []) {
      const { uuid: episode, sessions } = parseAt(User, value, place);
      const told = new Map<string, Fact>();
      for (const [step, { dialogue = [], memory_points = [], questions = [] }] of sessions.entries()) {
        const messages = dialogue.map(({ role, content }) => ({ role, content }));
        yield { kind: "session", session: { episode, step, time: storyTime(dialogue[0]?.timestamp), messages }, place };
        for (const { memory_content: text, original_memories } of memory_points)
          told.set(text, { text, step, replaces: original_memories?.[0] });
        const counted = countingRepeats();
        for (const { question, answer: gold, question_type = "", evidence = [] } of questions) {
          const ability = HALUMEM_ABILITIES[question_type];
          const facts = evidence.map(({ memory_content: text }) => told.get(text) ?? { text });
          const task = {
            task: counted(`${episode}-${step}-${asIdPart(question)}`),
            track: "qa",
            ability,
            episode,
            step,
            question,
            gold,
            facts: facts.length ? facts : undefined,
            unanswerable: ability === "memory-boundary" || undefined,
          };
          yield { kind: "task", task, place };
        }
      }
    }
  },
};
