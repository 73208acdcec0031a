import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type ExportedFile, exportKey } from "@/lib/local/pipeline/key-export";
import { requireBenchmark } from "@/lib/site/store/benchmarks";
import { requireCurrentKey } from "@/lib/site/store/keys";
import { Refusal } from "@/lib/site/store/refusal";

/** What a system under test may see of the site's key. */
export async function questionFiles(benchmark: string): Promise<ExportedFile[]> {
  const { name, noExport } = await requireBenchmark(benchmark);
  if (noExport) throw new Refusal("conflict", `The questions of ${name} are not exported. ${noExport}`);
  return exportKey((await requireCurrentKey(benchmark)).key);
}

/** Returns the files' names. */
export async function writeQuestions(benchmark: string, folder: string): Promise<string[]> {
  const files = await questionFiles(benchmark);
  await mkdir(folder, { recursive: true });
  for (const { name, lines } of files) await writeFile(join(folder, name), lines);
  return files.map(({ name }) => name);
}
