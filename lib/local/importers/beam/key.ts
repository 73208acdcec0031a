import { posix } from "node:path";
import { z } from "zod";
import { BEAM_GOLDS, BEAM_SPLITS } from "@/lib/core/benchmarks/beam";
import { Id, InputError, isObject, type KeyRecord, parseAt, Text } from "@/lib/core/bundle";
import { findRecords, readJson, type UploadFile } from "@/lib/local/files";
import { fileIndex, Label } from "../foreign";
import type { KeyImporter } from "../importer";
import { storyTime } from "../story-time";

const Questions = z.record(
  z.string(),
  z.array(z.looseObject({ question: z.string(), rubric: z.array(Text), source_chat_ids: z.unknown().optional() })),
);
const Batch = z.object({
  turns: z.array(z.array(z.object({ id: Id, role: z.string(), content: Text, time_anchor: Label }))),
});

const PATH = /(?:^|\/)(?<split>100K|128K|500K|1M|10M)(?:\.tar|\.zip)?\/(?<conversation>\d+)\/probing_questions\/[^/]+$/;
const isQuestions = (file: UploadFile): boolean => file.name === "probing_questions.json" && file.has("rubric");

/** Message ids stand in a list, in nested lists or in an object. */
const idsIn = (value: unknown): string[] =>
  typeof value === "object" ? Object.values(value ?? {}).flatMap(idsIn) : value === undefined ? [] : [String(value)];

/** Each batch of a chat is a session. Chats run to ten million tokens, so only the turns with evidence are kept. */
async function* sessionsIn(chat: UploadFile, episode: string, cited: Set<string>): AsyncGenerator<KeyRecord> {
  const batches = findRecords({ value: await readJson(chat) }, ({ value }) => isObject(value) && "turns" in value);
  for (const [index, { value }] of batches.entries()) {
    const place = { file: chat.path, path: `batch ${index + 1}` };
    const all = parseAt(Batch, value, place).turns.flat();
    const time = storyTime(all.find(({ time_anchor }) => time_anchor)?.time_anchor?.replaceAll("-", " "));
    const messages = all.filter(({ id }) => cited.has(id)).map(({ id, role, content }) => ({ id, role, content }));
    if (messages.length) yield { kind: "session", session: { episode, step: index + 1, time, messages }, place };
  }
}

export const beamKeyImporter: KeyImporter = {
  id: "beam",
  name: "BEAM's chats folder",
  benchmark: "beam",
  signature: ["abstention", "question", "rubric", "source_chat_ids"],
  recognises: ({ files }) => files.some(isQuestions),
  async *read(upload) {
    const fileAt = fileIndex(upload);
    for (const file of upload.files.filter(isQuestions)) {
      const place = { file: file.path };
      const { split = "", conversation } = `${upload.name}/${file.path}`.match(PATH)?.groups ?? {};
      const track = BEAM_SPLITS[split];
      if (!track) {
        const remedy = 'Give the "chats" folder, or a split\'s folder such as "100K".';
        throw new InputError(place, "its path does not say which split and conversation it is of.", remedy);
      }
      const episode = `${track}-${conversation}`;
      const cited = new Set<string>();
      for (const [ability, questions] of Object.entries(parseAt(Questions, await readJson(file), place))) {
        for (const [position, asked] of questions.entries()) {
          const evidence = [...new Set(idsIn(asked.source_chat_ids))];
          for (const id of evidence) cited.add(id);
          const task = {
            task: `${conversation}-${ability}-${position}`,
            track,
            ability,
            episode,
            question: asked.question,
            gold: BEAM_GOLDS.map((name) => asked[name]).find((gold) => typeof gold === "string"),
            evidence,
            unanswerable: ability === "abstention" || undefined,
            metadata: { rubric: asked.rubric },
          };
          yield { kind: "task", task, place };
        }
      }
      const chat = fileAt(posix.dirname(file.folder), "chat.json");
      if (chat) yield* sessionsIn(chat, episode, cited);
    }
  },
};
