import { z } from "zod";
import { type BundleRecord, type Memory, textOf } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { Label, readAs } from "../foreign";
import { storyTime } from "../story-time";
import { inWords } from "./answers";

const Said = z.unknown().optional().transform(textOf);
const Messages = z.array(z.object({ role: z.string(), content: Said }));
const Sessions = z.array(Messages);
// Each entry's timestamp is the machine's clock, and says nothing of the story.
const Notes = z.array(z.object({ label: Label, value: Said }));

/** One user's files, by their paths within that user's folder. */
export type UserFiles = ReadonlyMap<string, UploadFile>;

async function memoryOf(files: UserFiles, period: string, historyIsMemory: boolean): Promise<Memory | undefined> {
  const notes = await readAs(Notes, files.get(`agent_states/${period}/in_context_memory.json`));
  // The agent's model writes the labels, and may leave one out.
  if (notes)
    return notes.map(({ label, value }) => ({
      id: label,
      text: label ? `${inWords(label)}: ${value}` : value,
      pinned: true,
    }));
  if (!historyIsMemory) return undefined;
  const history = await readAs(Messages, files.get(`agent_states/${period}/msg_history.json`));
  return history?.map(({ role, content }) => ({ text: `${role}: ${content}`, pinned: true }));
}

/** A step for each period, with its sessions one after the other and the memory as it stood afterwards. */
export async function* periodsOf(
  user: string,
  files: UserFiles,
  historyIsMemory: boolean,
): AsyncGenerator<BundleRecord> {
  const periods = new Map<string, UploadFile>();
  for (const [path, file] of files) {
    const [, period] = path.match(/^(?:interactions|agent_states)\/(period_\d+)/) ?? [];
    if (period) periods.set(period, file);
  }
  for (const [period, file] of periods) {
    const messages = (await readAs(Sessions, files.get(`interactions/${period}.json`)))?.flat();
    const step = {
      episode: user,
      step: Number(period.replace("period_", "")),
      time: storyTime(messages?.[0]?.content.match(/^\[Current Time: ([^\]]+)\]/)?.[1]),
      messages,
      memory: await memoryOf(files, period, historyIsMemory),
    };
    yield { kind: "step", step, place: { file: file.path } };
  }
}
