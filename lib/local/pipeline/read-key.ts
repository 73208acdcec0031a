import { InputError, type Key } from "@/lib/core/bundle";
import { type Source, withUpload } from "@/lib/local/files";
import { type KeyUse, largeKeyFrom } from "@/lib/local/held/large-key";
import { keyImporters, recognise } from "@/lib/local/importers";

/** `benchmark` is the only one that the file can be a key of, if its format tells. */
export type ReadKey = { key: Key; format: string; benchmark: string | null };

/** Reads a key from our own format or from a benchmark's dataset file. */
export function readKey(source: Source, use: KeyUse = {}): Promise<ReadKey> {
  return withUpload(source, async (upload) => {
    const remedy = 'A key is the benchmark\'s own dataset file, or JSON Lines of {"task", "track", "gold"}.';
    const importer = recognise(upload, keyImporters, remedy);
    const key = await largeKeyFrom(importer.read(upload), { scratch: source.scratch, ...use });
    if (key.tracks.size === 0) throw new InputError({ file: upload.name }, "this key holds no task.", remedy);
    return { key, format: importer.id, benchmark: importer.benchmark ?? null };
  });
}
