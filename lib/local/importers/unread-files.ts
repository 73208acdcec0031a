import type { BundleRecord } from "@/lib/core/bundle";
import { notJson, type UploadFile } from "@/lib/local/files";
import { noticed } from "./foreign";
import type { Importer } from "./importer";

/** Named as JSON, but starting otherwise. Formats are recognised by their fields, so none can know such a file. */
export const isMisnamed = (file: UploadFile): boolean => /\.jsonl?$/i.test(file.name) && !/[[{]/.test(file.opener());

function unread(file: UploadFile): BundleRecord {
  const { problem, remedy, place } = notJson({ file: file.path }, file.start());
  return noticed(
    { code: "unread-file", severity: "warning", message: `A file was not read: ${problem}`, remedy },
    place,
  );
}

/** Such a file may be a part of the run or some other program's, so it is neither refused nor passed over in silence. */
export const reportingUnreadFiles = (importer: Importer): Importer => ({
  ...importer,
  async read(upload, declared) {
    const [runs, misnamed] = [await importer.read(upload, declared), upload.files.filter(isMisnamed)];
    if (misnamed.length === 0) return runs;
    return runs.map((run) => ({
      ...run,
      async *records(key) {
        yield* misnamed.map(unread);
        yield* run.records(key);
      },
    }));
  },
});
