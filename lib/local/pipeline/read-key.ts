import { InputError, Key } from "@/lib/core/bundle";
import { type Source, withUpload } from "@/lib/local/files";
import { keyImporters, recognise } from "@/lib/local/importers";
import { PackedSessions } from "@/lib/local/pack/packed-sessions";

/** `benchmark` is the only one that the file can be a key of, if its format tells. */
export type ReadKey = { key: Key; format: string; benchmark: string | null };

/** Reads a key from our own format or from a benchmark's dataset file. */
export function readKey(source: Source): Promise<ReadKey> {
  return withUpload(source, async (upload) => {
    const remedy = 'A key is the benchmark\'s own dataset file, or JSON Lines of {"task", "track", "gold"}.';
    const importer = recognise(upload, keyImporters, remedy);
    const key = await Key.from(importer.read(upload), new PackedSessions());
    if (key.tasks.length === 0) throw new InputError({ file: upload.name }, "this key holds no task.", remedy);
    return { key, format: importer.id, benchmark: importer.benchmark ?? null };
  });
}
