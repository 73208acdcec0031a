import { type KeyLine, type KeyRecord, KeyTask, parseRecord, Step } from "@/lib/core/bundle";
import { readRowChunks, type Upload, type UploadFile } from "@/lib/local/files";
import type { KeyImporter } from "../importer";

/** A lone file is the key whatever its name. Among several, it is the one named so. */
function keyFile({ files }: Upload): UploadFile | undefined {
  const candidates = files.length === 1 ? files : files.filter(({ name }) => /^key\.jsonl?$/i.test(name));
  return candidates.find((file) => file.has("task"));
}

const rawLine = (text?: string): KeyLine | undefined => (text === undefined ? undefined : { text, isRaw: true });

export async function* readKeyLines(tasks?: UploadFile, sessions?: UploadFile): AsyncGenerator<KeyRecord> {
  for await (const rows of tasks ? readRowChunks(tasks) : [])
    for (const { value, place, text } of rows)
      yield { kind: "task", task: parseRecord(KeyTask, value, place), place, line: rawLine(text) };
  for await (const rows of sessions ? readRowChunks(sessions) : [])
    for (const { value, place, text } of rows)
      yield { kind: "session", session: parseRecord(Step, value, place), place, line: rawLine(text) };
}

/** Our own key: `key.jsonl`, and optionally a `sessions.jsonl` of steps beside it. */
export const bundleKeyImporter: KeyImporter = {
  id: "memboard/1",
  name: "a Memboard key",
  signature: ["task", "track", "question", "gold"],
  recognises: (upload) => keyFile(upload) !== undefined,
  read(upload) {
    const file = keyFile(upload);
    const isSessions = ({ folder, name }: UploadFile): boolean =>
      folder === file?.folder && /^sessions\.jsonl?$/i.test(name);
    return readKeyLines(file, upload.files.find(isSessions));
  },
};
