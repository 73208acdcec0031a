import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { exportKey } from "@/lib/pipeline/key-export";
import { requireCurrentKey } from "@/lib/store/keys";

/** Writes what a system under test may see of the site's key, and returns the files' names. */
export async function writeQuestions(benchmark: string, folder: string): Promise<string[]> {
  const files = exportKey((await requireCurrentKey(benchmark)).key);
  await mkdir(folder, { recursive: true });
  for (const { name, lines } of files) await writeFile(join(folder, name), lines);
  return files.map(({ name }) => name);
}
