import type { InputError } from "@/lib/core/bundle";
import type { Upload, UploadFile } from "@/lib/local/files";
import type { Importer } from "../importer";
import { unreadFile } from "../unread-files";
import { guideFor, surveyed } from "./batches";
import { sheetsIn } from "./choose";
import type { Clues } from "./find";
import { Guide } from "./guide";
import { plainName } from "./names";
import type { Refiner } from "./placement";
import { runsOf } from "./runs";
import { mayHoldRows, RowSource } from "./source";

export type { Refiner } from "./placement";

/** Reads results from any JSON, JSON Lines or table. It would take many other formats' files, so it is tried last. */
export const rowsImporter = (refiners: Record<string, Refiner>): Importer => ({
  id: "table",
  name: "rows of results in JSON, JSON Lines or a table, as LoCoMo's and LongMemEval's harnesses write them",
  signature: ["task", "question", "answer", "gold"],
  recognises: ({ files }) => files.some(mayHoldRows),
  async read(upload, declared, context) {
    const files = upload.files.filter(mayHoldRows);
    const source = new RowSource(files, cluesOf(new Guide(declared), upload));
    const guide = await guideFor(files, source, declared, context);
    if (guide.key || guide.mapping.lists || guide.mapping.paths) source.setClues(cluesOf(guide, upload));
    const faults = new Map<UploadFile, InputError>();
    const sheets = await sheetsIn(await surveyed(files, source, faults), guide, source, faults);
    const runs = await runsOf(upload, sheets, source, refiners[guide.benchmark?.id ?? ""]);
    const unread = [...faults.values()].map(unreadFile);
    return runs.map((run) => ({
      ...run,
      async *records(key) {
        yield* unread;
        yield* run.records(key);
      },
    }));
  },
});

function cluesOf({ declared, key, mapping, isInKey }: Guide, upload: Upload): Clues {
  const names = [
    declared.taskColumn ?? [],
    declared.questionColumn ?? [],
    mapping.fields?.task ?? [],
    mapping.fields?.question ?? [],
  ];
  return {
    names: new Set(names.flat().map((name) => plainName(name.split(".").at(-1) ?? ""))),
    isInKey: key ? isInKey : undefined,
    lists: mapping.lists && Object.keys(mapping.lists),
    inPath: (path) =>
      Object.assign({}, ...(mapping.paths ?? []).map((pattern) => `${upload.name}/${path}`.match(pattern)?.groups)),
  };
}
