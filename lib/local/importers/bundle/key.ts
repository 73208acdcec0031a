import { type KeyRecord, KeyTask, parseRecord, Step } from "@/lib/core/bundle";
import { readRows, type Upload, type UploadFile } from "@/lib/local/files";
import type { KeyImporter } from "../importer";

/** A lone file is the key whatever its name. Among several, it is the one named so. */
function keyFile({ files }: Upload): UploadFile | undefined {
  const candidates = files.length === 1 ? files : files.filter(({ name }) => /^key\.jsonl?$/i.test(name));
  return candidates.find((file) => file.has("task"));
}

export async function* readKeyLines(file: UploadFile): AsyncGenerator<KeyRecord> {
  for await (const { value, place } of readRows(file))
    yield { kind: "task", task: parseRecord(KeyTask, value, place), place };
}

/** Our own key: `key.jsonl`, and optionally a `sessions.jsonl` of steps beside it. */
export const bundleKeyImporter: KeyImporter = {
  id: "memboard/1",
  name: "a Memboard key",
  signature: ["task", "track", "question", "gold"],
  recognises: (upload) => keyFile(upload) !== undefined,
  async *read(upload) {
    const file = keyFile(upload);
    if (!file) return;
    yield* readKeyLines(file);
    const sessions = upload.files.find(
      ({ folder, name }) => folder === file.folder && /^sessions\.jsonl?$/i.test(name),
    );
    if (!sessions) return;
    for await (const { value, place } of readRows(sessions))
      yield { kind: "session", session: parseRecord(Step, value, place), place };
  },
};
