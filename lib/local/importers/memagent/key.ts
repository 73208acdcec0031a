import { type KeyRecord, parseAt } from "@/lib/core/bundle";
import { openDocument, readRows, type UploadFile } from "@/lib/local/files";
import { Question, taskOf } from "./question";

/** A long first context hides every other field from view, and then the file's name must tell. */
export const isMemagentDataset = (file: UploadFile): boolean =>
  file.has("context") && (file.has("answers", "num_docs") || /^eval_\d+\b/i.test(file.name));

/** The contexts, which run to gigabytes, are passed over: a key needs only the questions. */
export async function* readMemagentDataset(file: UploadFile): AsyncGenerator<KeyRecord> {
  const rows = file.opener() === "[" ? (await openDocument(file)).items() : readRows(file);
  for await (const { value, place } of rows) {
    const task = taskOf(parseAt(Question, value, place));
    // Copied, since a substring of the streaming parser's text would keep all of that text in memory.
    yield { kind: "task", task: structuredClone(task), place };
  }
}
