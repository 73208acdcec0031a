import type { Benchmark } from "@/lib/core/benchmarks";
import type { BundleRecord, Declared, Key, KeyRecord, Manifest, Reading } from "@/lib/core/bundle";
import type { Spot, Upload, UploadFile } from "@/lib/local/files";

export type ImportedRun = {
  /** Tells this run from the others of its upload, the same way each time that the upload is read. */
  part: string;
  manifest: Manifest;
  /** The report's `format`, where that is not the importer's id. */
  format?: string;
  /** Which field played which role, where that had to be worked out. */
  reading?: Reading;
  /** That there are no steps, or that all come before the results, where that is known. It saves time, and changes nothing. */
  steps?: "none" | "first";
  /** Its own files that also list memories, with those lists. */
  innerStores?: { file: UploadFile; lists(): AsyncIterable<Spot> }[];
  /** `key` is that of the manifest's benchmark, for formats whose rows must be placed by their question. */
  records(key: Key | null): AsyncIterable<BundleRecord> | Iterable<BundleRecord>;
};

type Format = {
  id: string;
  name: string;
  /** Field names typical of the format. An upload that nothing recognises is told which format is nearest. */
  signature: string[];
  recognises(upload: Upload): boolean;
};

/** For an importer that works out a file's meaning from the benchmark's mapping and key. */
export type ImportContext = {
  benchmarks: readonly Benchmark[];
  keyOf(benchmark: Benchmark | null): Promise<{ key: Key | null; hidesGold?: boolean }>;
};

/** Maps one foreign format to bundle records. It grades, sums and checks nothing. */
export type Importer = Format & {
  read(upload: Upload, declared: Declared, context: ImportContext): Promise<ImportedRun[]>;
};

/** Maps a benchmark's own dataset file to key records. */
export type KeyImporter = Format & {
  /** The only benchmark whose key this can be, if there is one. */
  benchmark?: string;
  read(upload: Upload): AsyncIterable<KeyRecord>;
};
