import { type BundleRecord, InputError, Key, Manifest, parseRecord, Result } from "@/lib/core/bundle";
import { readJson, readRowChunks, type Upload, type UploadFile } from "@/lib/local/files";
import { definedFields } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { readKeyLines } from "./key";
import { readSteps } from "./steps";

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
    ...withBundleParts(upload, file.folder, async function* () {
      for (const claim of claims) yield { kind: "claim", claim, place };
      for await (const rows of readRowChunks(results))
        for (const row of rows)
          yield { kind: "result", result: parseRecord(Result, row.value, row.place), place: row.place };
    }),
  };
}

/** A folder's results, with the steps and the key that stand beside them. A manifest is not needed. */
export function withBundleParts(
  upload: Upload,
  folder: string,
  results: () => AsyncGenerator<BundleRecord>,
): Pick<ImportedRun, "steps" | "records"> {
  const steps = partOf(upload, folder, "steps");
  const keyFile = keyInUpload(upload, folder);
  for (const file of [steps, keyFile]) if (file) file.isUsed = true;
  async function* withOthers(ownKeyFile?: UploadFile): AsyncGenerator<BundleRecord> {
    const ownKey = ownKeyFile && (await Key.from(readKeyLines(ownKeyFile)));
    for await (const record of results()) {
      if (ownKey && record.kind === "result") {
        const { result } = record;
        const [task, other] = ownKey.find(result.task, result.track);
        if (task && !other) record.result = { ...task, ...definedFields(result), task: result.task };
      }
      yield record;
    }
    if (steps) yield* readSteps(steps);
  }
  return {
    steps: steps ? undefined : "none",
    records: (key) => (steps || (keyFile && !key) ? withOthers(key ? undefined : keyFile) : results()),
  };
}

/** A `key.jsonl` beside or above the bundle. It is the upload's own word, exactly as gold on each line would be. */
function keyInUpload(upload: Upload, folder: string): UploadFile | undefined {
  const above = upload.files.filter((file) => file.folder === "." || `${folder}/`.startsWith(`${file.folder}/`));
  return above.findLast(({ name }) => name.toLowerCase() === "key.jsonl");
}
