import { type BundleRecord, InputError, Key, Manifest, type Place, parseRecord, Result, Step } from "@/lib/core/bundle";
import { type Row, readJson, readRows, type Upload, type UploadFile } from "@/lib/local/files";
import { definedFields } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { readKeyLines } from "./key";

export { bundleKeyImporter } from "./key";

/** Many harnesses write a manifest.json of their own, so ours names its format or stands beside our results. */
const isManifest = (upload: Upload, file: UploadFile): boolean =>
  file.name.toLowerCase() === "manifest.json" &&
  (/"format"\s*:\s*"memboard/i.test(file.start()) ||
    ((file.has("format") || file.has("system")) && (partOf(upload, file.folder, "results")?.has("task") ?? false)));

const manifestsOf = (upload: Upload): UploadFile[] => upload.files.filter((file) => isManifest(upload, file));

/** `results.jsonl`, or `results.json` where a JSON array stands in for it. */
const partOf = ({ files }: Upload, folder: string, name: string): UploadFile | undefined =>
  files.find((file) => file.folder === folder && [`${name}.jsonl`, `${name}.json`].includes(file.name.toLowerCase()));

export const bundleImporter: Importer = {
  id: "memboard/1",
  name: "a Memboard bundle",
  signature: ["format", "system", "task", "answer", "episode", "step"],
  recognises: (upload) => manifestsOf(upload).length > 0,
  read: (upload) => Promise.all(manifestsOf(upload).map((file) => readBundle(upload, file))),
};

async function readBundle(upload: Upload, file: UploadFile): Promise<ImportedRun> {
  const place = { file: file.path };
  const { claims = [], ...manifest } = parseRecord(Manifest, await readJson(file), place);
  const results = partOf(upload, file.folder, "results");
  if (!results) {
    throw new InputError(
      place,
      "there is no results.jsonl beside it, or that file is empty.",
      "Upload the bundle's whole folder.",
    );
  }
  return {
    part: file.folder,
    manifest,
    ...bundleRecords(upload, file.folder, {
      claims: claims.map((claim) => ({ kind: "claim", claim, place })),
      rows: () => readRows(results),
      resultOf: (value, at) => parseRecord(Result, value, at),
    }),
  };
}

type Results = {
  claims?: BundleRecord[];
  rows(): AsyncIterable<Row>;
  resultOf(value: unknown, place: Place): Result;
};

/** A folder's results, with the steps and the key that stand beside them. A manifest is not needed. */
export function bundleRecords(
  upload: Upload,
  folder: string,
  { claims = [], rows, resultOf }: Results,
): Pick<ImportedRun, "steps" | "records"> {
  const steps = partOf(upload, folder, "steps");
  return {
    steps: steps ? undefined : "none",
    async *records(key): AsyncGenerator<BundleRecord> {
      yield* claims;
      const ownKey = key ? null : await keyInUpload(upload, folder);
      for await (const { value, place } of rows()) {
        const result = resultOf(value, place);
        const [task, other] = ownKey?.find(result.task, result.track) ?? [];
        const known = task && !other ? { ...task, ...definedFields(result), task: result.task } : result;
        yield { kind: "result", result: known, place };
      }
      for await (const { value, place } of steps ? readRows(steps) : [])
        yield { kind: "step", step: parseRecord(Step, value, place), place };
    },
  };
}

/** A `key.jsonl` beside or above the bundle. It is the upload's own word, exactly as gold on each line would be. */
async function keyInUpload(upload: Upload, folder: string): Promise<Key | null> {
  const above = upload.files.filter((file) => file.folder === "." || `${folder}/`.startsWith(`${file.folder}/`));
  const file = above.findLast(({ name }) => name.toLowerCase() === "key.jsonl");
  return file ? Key.from(readKeyLines(file)) : null;
}
