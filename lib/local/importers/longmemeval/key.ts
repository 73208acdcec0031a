import { z } from "zod";
import { LONGMEMEVAL_SPLITS } from "@/lib/core/benchmarks/longmemeval";
import { Id, InputError, parseAt, type Step, type Task, Text } from "@/lib/core/bundle";
import { openDocument, readRows, type UploadFile } from "@/lib/local/files";
import type { KeyImporter } from "../importer";
import { storyTime } from "../story-time";

const Item = z.object({
  question_id: Id,
  question_type: Id,
  question: z.string(),
  answer: Text,
  question_date: z.string().optional(),
  haystack_session_ids: z.array(Id).default([]),
  haystack_dates: z.array(z.string()).default([]),
  // Only those with evidence are looked into.
  haystack_sessions: z.array(z.unknown()).default([]),
  answer_session_ids: z.array(Id).default([]),
});
type Item = z.infer<typeof Item>;

const Turns = z.array(z.object({ role: z.string(), content: Text, has_answer: z.boolean().optional() }));

/** The upstream files are hundreds of megabytes of filler, which would take several times that to hold. */
const STREAM_FROM = 32 * 2 ** 20;

/** What an id alone says of its task. */
function taskOfId(id: string): Task {
  const unanswerable = id.includes("_abs");
  return { task: id, slices: { answerable: unanswerable ? "no" : "yes" }, unanswerable: unanswerable || undefined };
}

/** The sessions with evidence, each numbered by its place in time within the whole history, and its telling turns. */
function evidenceOf(item: Item, file: string): { session: Step; telling: string[] }[] {
  const history = item.haystack_session_ids
    .map((id, index) => ({ id, index, date: item.haystack_dates[index] ?? "" }))
    .sort((a, b) => a.date.localeCompare(b.date));
  return history.flatMap(({ id, index, date }, position) => {
    if (!item.answer_session_ids.includes(id)) return [];
    const turns = parseAt(Turns, item.haystack_sessions[index], { file, path: `${item.question_id}, session ${id}` });
    // Upstream's retrieval logs name a turn by its session and its number from 1.
    const messages = turns.map(({ role, content }, turn) => ({ role, content, id: `${id}_${turn + 1}` }));
    const session = {
      episode: item.question_id,
      step: position + 1,
      time: storyTime(date.replace(/\(\w+\)/, "")),
      messages,
    };
    return { session, telling: messages.filter((_, turn) => turns[turn]?.has_answer).map((message) => message.id) };
  });
}

const isDataset = (file: UploadFile): boolean => file.has("question_id", "question_type", "question", "answer");

export const longmemevalKeyImporter: KeyImporter = {
  id: "longmemeval",
  name: "a LongMemEval dataset file",
  benchmark: "longmemeval",
  signature: ["question_id", "question_type", "question", "answer", "haystack_sessions"],
  recognises: ({ files }) => files.some(isDataset),
  async *read({ files }) {
    const [file, other] = files.filter(isDataset);
    if (!file) return;
    if (other) {
      const problem = `this is a second dataset file, beside ${file.path}.`;
      throw new InputError({ file: other.path }, problem, "Give one of them: each is a key for all three splits.");
    }
    const items = file.isJsonLines() ? readRows(file) : (await openDocument(file, STREAM_FROM)).items();
    for await (const { value, place } of items) {
      const item = parseAt(Item, value, place);
      const evidence = evidenceOf(item, file.path);
      const told = evidence.findLast(({ telling }) => telling.length) ?? evidence.at(-1);
      const base = taskOfId(item.question_id);
      // A preference's gold is a rubric, and that of an unanswerable question says why. Neither is a fact to remember.
      const hasFact = !base.unanswerable && item.question_type !== "single-session-preference";
      const task: Task = {
        ...base,
        ability: item.question_type,
        question: item.question,
        gold: item.answer,
        ...(told && {
          episode: item.question_id,
          evidence: evidence.flatMap(({ telling }) => telling),
          facts: hasFact ? [{ text: item.answer, step: told.session.step }] : [],
        }),
        metadata: item.question_date ? { "asked on": item.question_date } : undefined,
      };
      for (const { session } of evidence) yield { kind: "session", session, place };
      // The splits ask the same questions, and differ only in how much filler surrounds the evidence.
      for (const track of LONGMEMEVAL_SPLITS) yield { kind: "task", task: { ...task, track }, place };
    }
  },
};
