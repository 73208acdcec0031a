import type { Baseline, BundleRecord, Declared, Key, Notice, Result } from "@/lib/core/bundle";
import { readJson, type Upload, type UploadFile } from "@/lib/local/files";
import { joinPieces, noticed, settingsIn } from "../foreign";
import type { ImportedRun, Importer } from "../importer";
import { DrIds } from "./dr-ids";
import { type DrStrategy, readDrFile } from "./dr-shapes";
import { MEMGYM } from "./memory-log";

const track = "dr";

const isOwn = (file: UploadFile): boolean =>
  file.has("per_instance") &&
  (file.has("per_stratum") ||
    file.has("note_fact_recall") ||
    file.has("num_memory_required_facts") ||
    file.has("num_hops"));

const BASELINES = new Map<string, Baseline>([
  ["none", "no-memory"],
  ["ir_passthrough", "full-history"],
]);

const passthrough: Notice = {
  code: "not-no-memory",
  severity: "info",
  track,
  message:
    "ir_passthrough keeps every document, so it is a full-history baseline, although MemGym's README calls it None.",
  remedy: 'For a baseline with no memory, run the note-taking evaluation with the strategy "none".',
};

const posingAsNoMemory: Notice = {
  ...passthrough,
  severity: "error",
  remedy: `Declare it as full-history. ${passthrough.remedy}`,
};

const sharedIds = (count: number): Notice => ({
  code: "shared-ids",
  severity: "info",
  track,
  message: `The dataset gives some rows the same id, and this run has ${count} such repeats. All count, numbered in the order of the file.`,
});

function* records(pieces: DrStrategy[], key: Key | null, declared: Declared): Generator<BundleRecord> {
  const ids = new DrIds(key);
  for (const { rows, claims } of pieces) {
    for (const { place, stratum, turn_notes = [], ...row } of rows) {
      const named = ids.next(row.instance_id, stratum);
      const recall = row.note_fact_recall ?? row.recall;
      const result: Result = {
        ...named,
        track,
        answer: row.predicted_answer,
        retrieved: row.final_notes,
        verdict: row.score ?? row.score_e,
        error: row.error,
        measures: recall === undefined ? undefined : { "fact-recall": recall },
        metadata: row.score_a === undefined ? undefined : { scoreWithAllDocuments: row.score_a },
      };
      yield { kind: "result", result, place };
      for (const { turn, notes, visible_window: visible } of turn_notes) {
        const step = { episode: named.task, step: turn, memory: notes, metadata: { visible } };
        if (notes !== undefined) yield { kind: "step", step, place };
      }
    }
    yield* claims;
  }
  if (ids.repeats) yield noticed(sharedIds(ids.repeats), { file: null });
  if (pieces[0]?.strategy === "ir_passthrough")
    yield noticed(declared.baseline === "no-memory" ? posingAsNoMemory : passthrough, { file: null });
}

/** A total is checked against the whole run, so one that covers a single file is put on that file's stratum. */
function onStratum(claims: BundleRecord[], value: string): BundleRecord[] {
  const slice = { name: "stratum", value };
  return claims.map((record) => (record.kind === "claim" ? { ...record, claim: { ...record.claim, slice } } : record));
}

async function read({ files }: Upload, declared: Declared): Promise<ImportedRun[]> {
  const pieces: (DrStrategy & { part: string; setup: string; domain: string })[] = [];
  for (const file of files.filter(isOwn)) {
    for (const found of readDrFile(await readJson(file), file.path)) {
      const [only, ...others] = new Set(found.rows.map(({ stratum }) => stratum));
      const stratum = others.length ? undefined : only;
      // Only files of one stratum each are parts of one run.
      const setup = JSON.stringify([found.strategy, found.model, found.settings, stratum ? null : file.path]);
      pieces.push({ ...found, part: `${file.path}#${found.strategy}`, setup, domain: stratum ?? "" });
    }
  }
  return joinPieces(pieces).map((run) => {
    const [{ part, strategy, model: reasoner, settings }] = run;
    // The answering model is its own judge.
    const judge = reasoner ?? declared.reasoner;
    const parts =
      run.length === 1 ? run : run.map((piece) => ({ ...piece, claims: onStratum(piece.claims, piece.domain) }));
    return {
      part,
      manifest: {
        ...MEMGYM,
        system: strategy,
        reasoner,
        baseline: BASELINES.get(strategy),
        parameters: settingsIn(settings),
        judge: judge ? { model: judge } : undefined,
      },
      records: (key) => records(parts, key, declared),
    };
  });
}

export const memgymDr: Importer = {
  id: "memgym",
  name: "MemGym's deep-research results",
  signature: ["per_instance", "instance_id", "avg_score", "note_fact_recall", "num_memory_required_facts"],
  recognises: ({ files }) => files.some(isOwn),
  read,
};
