import type { BundleRecord, Key, Reading } from "@/lib/core/bundle";
import type { Upload, UploadFile } from "@/lib/local/files";
import type { ImportedRun } from "../importer";
import { surveyAnswers } from "./answers";
import { wordsOfName } from "./names";
import { type Outcome, storeNotice, untiedNotice, WHY } from "./notices";
import { type Candidate, Store } from "./store";
import { askingFields, mayBeStore } from "./store-files";

/**
 * Gives a run the memory that lies beside its answers, as steps. `runs` are all of the upload's. A store that is
 * `given` apart from the upload takes the place of any in it.
 */
export function withStore(run: ImportedRun, runs: ImportedRun[], upload: Upload, given?: Upload): ImportedRun {
  const inner = (run.innerStores ?? []).map((store) => ({ ...store, isGiven: false, isShared: false }));
  const mayHaveOne = inner.length > 0 || (upload.files.length > 1 && upload.files.some(mayBeStore));
  if (!given && (!mayHaveOne || run.manifest.baseline)) return run;
  // One question does not rule a store out, unless it was read as one of a run's own.
  const read = new Set(runs.flatMap(({ reading }) => reading?.files ?? []));
  const isRow = (file: UploadFile): boolean => read.has(file.path) && askingFields(file).length > 0;
  const candidates = (): Candidate[] =>
    given?.files.map((file) => ({ file, isGiven: true, isShared: false })) ?? [
      ...inner,
      ...upload.files.filter((file) => mayBeStore(file) && !isRow(file)).flatMap((file) => claimOn(file, run, runs)),
    ];
  return {
    ...run,
    steps: run.steps === "none" ? undefined : run.steps,
    records: (key) => recordsOf(run, candidates, given, key),
  };
}

/** Among several runs, a file goes to the one whose name its path has most words of. */
function claimOn(file: UploadFile, run: ImportedRun, runs: ImportedRun[]): Candidate[] {
  const path = new Set(wordsOfName(file.path));
  const likeness = ({ part, manifest }: ImportedRun): number =>
    new Set(wordsOfName(`${part.replace(/\.\w+\b/g, "")} ${manifest.system ?? ""}`).filter((word) => path.has(word)))
      .size;
  const rivals = runs.filter((other) => other !== run && !other.manifest.baseline).map(likeness);
  const own = likeness(run);
  return rivals.some((rival) => rival > own) ? [] : [{ file, isGiven: false, isShared: rivals.includes(own) }];
}

/** Only a store can tell that a list of numbers is what was retrieved. A run's records may be read twice. */
function addIdFields(reading: Reading, fields: ReadonlySet<string>): void {
  const roles = [...fields].map((field) => ({ role: "retrievedIds", field, by: "values" }) as const);
  reading.roles = [...reading.roles.filter(({ field }) => !fields.has(field)), ...roles];
  reading.unusedFields = reading.unusedFields.filter((field) => !fields.has(field));
}

async function* recordsOf(
  run: ImportedRun,
  candidates: () => Candidate[],
  given: Upload | undefined,
  key: Key | null,
): AsyncGenerator<BundleRecord> {
  const answers = await surveyAnswers(run.records(key), key);
  if (!answers) {
    if (given) yield* untiedNotice({ place: { file: given.name }, tied: 0, why: WHY.ownSteps });
    return yield* run.records(key);
  }
  const store = new Store(key, answers);
  try {
    const outcomes: Outcome[] = [];
    for (const candidate of candidates()) {
      const isResults = !given && !candidate.lists && answers.files.has(candidate.file.path);
      const outcome = isResults ? null : await store.read(candidate);
      if (outcome) outcomes.push(outcome);
      if (outcome?.tied) candidate.file.isUsed = true;
    }
    store.index();
    const used = outcomes.flatMap(({ place, tied }) => (tied && place.file) || []);
    if (used.length) yield storeNotice(used, store.tally, answers.episodes.size);
    yield* outcomes.flatMap(untiedNotice);
    const explained = new Set(
      outcomes.map(({ place }) => place.file).filter((file) => given || !answers.files.has(file)),
    );
    for await (const record of run.records(key)) {
      if (record.kind === "result" && used.length)
        yield { ...record, result: store.withRetrieved(record.result), asUploaded: record.result };
      else if (record.kind !== "notice" || !explained.has(record.place.file)) yield record;
    }
    if (run.reading) addIdFields(run.reading, store.idFields);
    for (const step of store.steps()) yield { kind: "step", step, place: { file: used[0] ?? null } };
  } finally {
    store.close();
  }
}
