import { InputError } from "@/lib/core/bundle";
import { type Source, withUpload } from "@/lib/local/files";
import { readErrata } from "@/lib/local/importers/errata";
import type { KeyReply } from "@/lib/site/api/keys";
import { requireCurrentKey } from "@/lib/site/store/keys";
import { addKey } from "@/lib/site/store/new-key";
import { keyReply } from "./key-reply";

/** Publishes an erratum: a new key version in which the disputed tasks no longer count. */
export async function excludeTasks(benchmark: string, source: Source): Promise<KeyReply> {
  const { key, versions } = await requireCurrentKey(benchmark);
  return withUpload(source, async ({ name, files }) => {
    const corrected = new Set<string | undefined>();
    for (const file of files) {
      for (const [task, reason] of await readErrata(file, key)) {
        task.excluded = reason;
        corrected.add(versions.get(task.track)?.id);
      }
    }
    if (corrected.size === 0)
      throw new InputError({ file: name }, "this disputes no task.", "List one task id on each line.");
    // Tracks that other versions grade stay as they are.
    const tracks = new Set([...versions].flatMap(([track, { id }]) => (corrected.has(id) ? track : [])));
    return keyReply(await addKey({ benchmark, key, tracks, note: `Errata from ${name}` }));
  });
}
