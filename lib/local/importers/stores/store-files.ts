import { notJson, type Spot, type UploadFile } from "@/lib/local/files";
import { layoutOf } from "../rows/delimited";
import { valuesIn } from "../rows/file-values";
import { isMisnamed } from "../unread-files";
import { NAMED } from "./names";
import { writesInLines } from "./read-lines";
import { isSqlite, writesInMem0History } from "./read-mem0-history";
import { writesIn } from "./read-records";
import { isOtlp, writesInSpans } from "./read-spans";
import type { Search, Write } from "./write";

const isTable = (file: UploadFile): boolean => /\.[ct]sv$/i.test(file.name);
const isText = (file: UploadFile): boolean => /\.(txt|md|markdown)$/i.test(file.name);

/** Results, datasets and retrieval logs have one of these fields, and a store has none. */
const ASKED = /^(questions?|qa|hypothesis|prediction|pred|(\w+_)?answers?|gold|task|retrieved_(memories|contexts?))$/i;

/** The names of its fields that only results, datasets and retrieval logs usually have. */
export function askingFields(file: UploadFile): string[] {
  const names = isTable(file) ? (layoutOf(file)?.header ?? []) : [...file.fields()];
  // LoCoMo's turns have a `query` too, which is a picture's search words, and stores keep it with the turn.
  const isQuestion = (name: string): boolean =>
    /^query$/i.test(name) && (isTable(file) || /"query"\s*:\s*"[^"]*\?/i.test(file.start()));
  return names.filter((name) => ASKED.test(name) || isQuestion(name));
}

/** A file that is named as a store may keep one sample question beside its entries. */
function hasQuestions(file: UploadFile): boolean {
  const mayKeepOne = NAMED.store(file.name) && saysItIsStore(file) && file.isJson();
  return askingFields(file).some((name) => !mayKeepOne || file.start().split(`"${name}"`, 3).length > 2);
}

/** A quick look, by which most uploads are found to hold no store. */
export function mayBeStore(file: UploadFile): boolean {
  if (isOtlp(file)) return true;
  if (isSqlite(file)) return file.start().includes("new_memory") || NAMED.store(file.path);
  const isOurs = file.name === "manifest.json" || file.has("episode", "step");
  // What an agent replied as it was told each session often sums that session up, but is not what it kept.
  if ((file.has("reply") || file.has("response")) && !saysItIsStore(file)) return false;
  return (
    !isOurs && !NAMED.retrievalLog(file.name) && (isText(file) || isTable(file) || file.isJson()) && !hasQuestions(file)
  );
}

/** Whether its format, its path or its fields say that it holds memories. */
export const saysItIsStore = (file: UploadFile): boolean =>
  isOtlp(file) ||
  isSqlite(file) ||
  (!NAMED.report(file.name) && (NAMED.store(file.path) || file.has("memory") || file.has("memories")));

/** All that a file says of memory, in whichever format it is. */
export async function* readStoreFile(file: UploadFile): AsyncGenerator<Write | Search> {
  if (isSqlite(file)) return yield* writesInMem0History(file);
  if (isOtlp(file)) return yield* writesInSpans(file);
  if (isMisnamed(file)) throw notJson({ file: file.path }, file.start());
  if (!(isTable(file) && layoutOf(file)) && !file.isJson()) return yield* writesInLines(file);
  for await (const values of valuesIn(file)) for (const { value } of values) yield* writesIn({ value });
}

export async function* readLists(lists: AsyncIterable<Spot>): AsyncGenerator<Write> {
  for await (const list of lists) yield* writesIn(list);
}
