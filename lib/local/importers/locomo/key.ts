import { z } from "zod";
import { Id, type Place, parseAt, type Step, Text, WholeNumber } from "@/lib/core/bundle";
import { readRows, type UploadFile } from "@/lib/local/files";
import type { KeyImporter } from "../importer";
import { storyTime } from "../story-time";
import { taskOf } from "./task";

const Sample = z.object({
  sample_id: Id,
  conversation: z.looseObject({ speaker_a: z.string().optional(), speaker_b: z.string().optional() }).default({}),
  qa: z.array(
    z.object({
      question: z.string(),
      // Category 5 has an `adversarial_answer` instead, which is the trap and not the gold.
      answer: Text.nullish(),
      category: WholeNumber.pipe(z.number().min(1).max(5)),
      evidence: z.array(z.string()).default([]),
    }),
  ),
});

/** Compiled, since the dataset has thousands of turns and is read for every scoring. */
const Turns = z.compile(
  z.array(
    z.object({ speaker: z.string(), dia_id: Id.optional(), text: z.string(), blip_caption: z.string().nullish() }),
  ),
);

function sessionsOf(episode: string, conversation: Record<string, unknown>, place: Place): Step[] {
  const sessions = Object.entries(conversation).flatMap(([name, turns]): Step[] => {
    const [, number] = name.match(/^session_(\d+)$/) ?? [];
    if (number === undefined) return [];
    const [clock, day] = String(conversation[`${name}_date_time`]).split(" on ");
    const messages = parseAt(Turns, turns, { ...place, path: `${episode}, ${name}` }).map((turn) => ({
      // Both speakers are people. The system under test only listens.
      role: "user",
      name: turn.speaker,
      id: turn.dia_id,
      content: turn.blip_caption ? `${turn.text}\n[Image: ${turn.blip_caption}]` : turn.text,
    }));
    return [{ episode, step: Number(number), time: storyTime(day && `${day} ${clock}`), messages }];
  });
  return sessions.sort((a, b) => a.step - b.step);
}

const isDataset = (file: UploadFile): boolean =>
  file.opener() === "[" && (file.has("qa", "question", "category") || file.has("speaker_a", "dia_id"));

export const locomoKeyImporter: KeyImporter = {
  id: "locomo",
  name: "LoCoMo's locomo10.json",
  benchmark: "locomo",
  signature: ["qa", "question", "evidence", "category", "conversation", "speaker_a"],
  recognises: ({ files }) => files.some(isDataset),
  async *read({ files }) {
    const file = files.find(isDataset);
    for await (const { value, place } of file ? readRows(file) : []) {
      const { sample_id: episode, conversation, qa } = parseAt(Sample, value, place);
      const sessions = sessionsOf(episode, conversation, place);
      const speakers = [conversation.speaker_a, conversation.speaker_b].flatMap((speaker) => speaker ?? []);
      for (const session of sessions) yield { kind: "session", session, place };
      for (const [index, { question, answer, ...rest }] of qa.entries()) {
        const asked = { ...rest, question: question.trim(), gold: answer ?? undefined };
        yield { kind: "task", task: taskOf(`${episode}#${index}`, episode, asked, { speakers, sessions }), place };
      }
    }
  },
};
