import { type BundleRecord, InputError, type Reading } from "@/lib/core/bundle";
import { notJson, type Upload, type UploadFile } from "@/lib/local/files";
import { noticed } from "./foreign";
import type { ImportedRun, Importer } from "./importer";

/** Named as JSON, but starting otherwise. Formats are recognised by their fields, so none can know such a file. */
export const isMisnamed = (file: UploadFile): boolean => /\.jsonl?$/i.test(file.name) && !/[[{]/.test(file.opener());

function unreadFile({ problem, remedy, place }: InputError): BundleRecord {
  return noticed(
    { code: "unread-file", severity: "warning", message: `A file was not read: ${problem}`, remedy },
    place,
  );
}

export function withUnreadFiles(runs: ImportedRun[], faults: InputError[]): ImportedRun[] {
  if (faults.length === 0) return runs;
  return runs.map((run) => ({
    ...run,
    async *records(key) {
      yield* faults.map(unreadFile);
      yield* run.records(key);
    },
  }));
}

/** Such a file may be a part of the run or some other program's, so it is neither refused nor passed over in silence. */
export const reportingUnreadFiles = (importer: Importer): Importer => ({
  ...importer,
  async read(upload, declared, context) {
    const faults = upload.files.filter(isMisnamed).map((file) => notJson({ file: file.path }, file.start()));
    // JSON Lines may well have no line, but an empty document is what a failed export leaves.
    for (const file of upload.emptyFiles?.filter((path) => /\.json$/i.test(path)) ?? [])
      faults.push(new InputError({ file }, "it is empty.", "Have the harness write it again, or remove it."));
    return withUnreadFiles(await importer.read(upload, declared, context), faults);
  },
});

const FILES_LISTED = 100;

/** A run's reading as its report has it, once it is known which of the upload's files no run took in. */
export function shownReading({ files, ...reading }: Reading, upload: Upload): Reading {
  const unused = upload.files.filter(({ isUsed }) => !isUsed).map(({ path }) => path);
  const [moreUsed, moreUnused] = [files, unused].map(({ length }) => Math.max(0, length - FILES_LISTED));
  return {
    ...reading,
    files: files.slice(0, FILES_LISTED),
    unusedFiles: unused.slice(0, FILES_LISTED),
    moreFiles: moreUsed || moreUnused ? { used: moreUsed ?? 0, unused: moreUnused ?? 0 } : undefined,
  };
}
