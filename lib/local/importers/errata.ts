import { z } from "zod";
import {
  Id,
  InputError,
  isObject,
  type Key,
  type KeyTask,
  type Place,
  parseAt,
  WHERE_IDS_ARE,
} from "@/lib/core/bundle";
import { readLines, readRows, type UploadFile } from "@/lib/local/files";

const Erratum = z.object({
  task: Id.nullish(),
  question_id: Id.nullish(),
  track: Id.nullish(),
  reason: z.string().nullish(),
  error_type: z.string().nullish(),
});
type Erratum = z.infer<typeof Erratum>;

/** The LoCoMo audit also lists questions whose answer is right and only whose evidence is misplaced. */
const GOLD_STANDS = "WRONG_CITATION";

async function* errata(file: UploadFile): AsyncGenerator<{ erratum: Erratum; place: Place }> {
  if (/[[{]/.test(file.opener()) || /\.jsonl?$/i.test(file.name)) {
    for await (const { value, place } of readRows(file))
      yield { erratum: parseAt(Erratum, isObject(value) ? value : { task: value }, place), place };
    return;
  }
  for await (const lines of readLines(file)) {
    for (const { text, number } of lines)
      yield { erratum: { task: text.trim() }, place: { file: file.path, line: number } };
  }
}

/** The tasks that a file disputes, each with the reason: ids in lines or a JSON list, JSON Lines of `{task, reason}`, or the LoCoMo audit. */
export async function readErrata(file: UploadFile, key: Key): Promise<Map<KeyTask, string>> {
  const episodes = [...new Set(key.tasks.map(({ episode }) => episode))];
  const canonical = (id: string): string =>
    id.replace(/^locomo_(\d+)_qa(\d+)$/, (_, conversation, index) => `${episodes[conversation]}#${index}`);
  const disputed = new Map<KeyTask, string>();
  for await (const { erratum, place } of errata(file)) {
    if (erratum.error_type === GOLD_STANDS) continue;
    const id = erratum.task ?? erratum.question_id;
    if (!id) throw new InputError(place, "this names no task.", 'Give each erratum a "task".');
    const tasks = key.find(canonical(id), erratum.track ?? undefined);
    if (tasks.length === 0) throw new InputError(place, `task "${id}" is not in the key.`, WHERE_IDS_ARE);
    for (const task of tasks)
      disputed.set(task, erratum.reason ?? erratum.error_type?.toLowerCase().replaceAll("_", " ") ?? "disputed");
  }
  return disputed;
}
