import { InputError } from "@/lib/core/bundle";
import { type Source, withUpload } from "@/lib/local/files";
import { readErrata } from "@/lib/local/importers/errata";
import type { KeyReply } from "@/lib/site/api/keys";
import { addKey, requireCurrentKey } from "@/lib/site/store/keys";
import { keyReply } from "./add-key";

/** Publishes an erratum: a new key version in which the disputed tasks no longer count. */
export async function excludeTasks(benchmark: string, source: Source): Promise<KeyReply> {
  const { key, hidden } = await requireCurrentKey(benchmark);
  return withUpload(source, async ({ name, files }) => {
    let excluded = 0;
    for (const file of files) {
      for (const [task, reason] of await readErrata(file, key)) {
        task.excluded = reason;
        excluded++;
      }
    }
    if (excluded === 0)
      throw new InputError({ file: name }, "this disputes no task.", "List one task id on each line.");
    return keyReply(await addKey({ benchmark, key, hidden, note: `Errata from ${name}` }));
  });
}
