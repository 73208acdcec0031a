import { type BundleRecord, FORMAT, type Key, type Manifest } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { valueAt } from "../answer-fields";
import type { Importer } from "../importer";
import { type JoinedRun, joinSheets, nameAmong, withCutoff } from "../sheets";
import { isStats, officialTotals, type RowsByTrack, rowTotals, statedTotals } from "./claims";
import { ABOUT } from "./formats";
import { placeByOwnWord, placeByQuestion } from "./placement";
import { documentOf, isResults } from "./results-file";
import { type LocomoSheet, sheetsOf } from "./rows";

export { locomoKeyImporter } from "./key";

type Run = JoinedRun<LocomoSheet>;

export const locomoImporter: Importer = {
  id: "locomo",
  name: "LoCoMo results",
  signature: ["question", "answer", "response", "category", "evidence"],
  recognises: ({ files }) => files.some(isResults),
  async read({ files }) {
    const sheets: LocomoSheet[] = [];
    for (const file of files.filter(isResults)) sheets.push(...sheetsOf(file, await documentOf(file)));
    const runs = joinSheets(sheets);
    return runs.map((run) => ({
      part: run.part,
      manifest: manifestOf(run, runs),
      records: (key) => recordsOf(run, statsOf(run, runs, files), key),
    }));
  },
};

/** The official harness names its fields after the reasoner, and forks after their memory system. */
const REASONER = /^((?:gpt|o\d|claude|gemini|gemma|llama|mistral|qwen|deepseek).*?)(?:_[a-z]+_top_\d+)?$/i;

function manifestOf({ sheets, part }: Run, runs: Run[]): Manifest {
  const about = (paths: readonly string[]): string | undefined =>
    sheets.map(({ document }) => valueAt(document, ...paths)).find((value) => typeof value === "string");
  const model = sheets[0]?.model;
  const judge = about(ABOUT.judge);
  return {
    format: FORMAT,
    benchmark: "locomo",
    system: withCutoff(about(ABOUT.system) ?? model, sheets) ?? nameAmong(runs, part),
    reasoner: about(ABOUT.reasoner) ?? model?.match(REASONER)?.[1],
    judge: judge ? { model: judge } : undefined,
  };
}

/** The stats file beside a run, unless it could as well be another run's. */
function statsOf(run: Run, runs: Run[], files: UploadFile[]): UploadFile[] {
  const [own] = run.sheets;
  const rivals = runs.filter(
    ({ sheets: [first] }) => first?.model === own?.model && first?.file.folder === own?.file.folder,
  );
  const stats = files.filter((file) => file.folder === own?.file.folder && isStats(file));
  return rivals.length === 1 ? stats : stats.filter(({ name }) => name.replace("_stats", "") === own?.file.name);
}

async function* recordsOf({ sheets, rows }: Run, stats: UploadFile[], key: Key | null): AsyncGenerator<BundleRecord> {
  const resultOf = key ? placeByQuestion(key) : placeByOwnWord();
  const placed: RowsByTrack = { qa: [], adversarial: [] };
  for (const row of rows) {
    const result = resultOf(row);
    placed[result.track === "adversarial" ? "adversarial" : "qa"].push(row);
    yield { kind: "result", result, place: row.place };
  }
  const stated = statedTotals(sheets, placed);
  yield* [...stated, ...rowTotals(placed, stated)];
  for (const file of stats) yield* await officialTotals(file, sheets[0]?.model ?? "");
}
