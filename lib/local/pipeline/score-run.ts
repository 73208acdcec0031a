import { rmSync } from "node:fs";
import type { BundleRecord, Manifest, RunReport } from "@/lib/core/bundle";
import { Scorer, type ScorerOptions, type Totals, type TrackSummary } from "@/lib/core/scoring";
import type { ImportedRun } from "@/lib/local/importers";
import { type PackRows, PackWriter, RowMaker } from "@/lib/local/pack";
import { maskedId, withoutCredentials } from "./credentials";
import { EpisodeMatcher } from "./episode-matcher";
import { OutOfOrder } from "./episode-replay";
import { stopThreads } from "./job-queue";
import type { StoredOpinions } from "./opinions";
import { RunMeter } from "./run-limits";
import { withStepsSorted } from "./step-spool";

export type RunWork = {
  /** It may be called several times. */
  records: () => AsyncIterable<BundleRecord> | Iterable<BundleRecord>;
  steps?: ImportedRun["steps"];
  manifest: Manifest;
  rules: ScorerOptions;
  opinions?: StoredOpinions;
  /** Where the pack is written. Null if only the totals are wanted. */
  pack: string | null;
  /** Where temporary files go. The system's folder for those if absent. */
  scratch?: string;
  /** Whether to refuse a run that is past a limit. */
  isLimited?: boolean;
  /** Told how many records have been read, now and then. */
  onProgress?: (records: number) => void;
};

export type RunTotals = Pick<RunReport, "claims" | "causes" | "findings" | "hasEntropy"> & { tracks: TrackSummary[] };

const PROGRESS_EVERY = 2000;
/** Summing so many tasks is a run's peak of memory, and a thread has no part in it. */
const MANY_TASKS = 50_000;

/** Takes one run from its records to a finished pack and its totals. */
export async function scoreRun(work: RunWork): Promise<RunTotals> {
  const totals = await scoreOnce(work);
  if (!(await work.opinions?.load())) return totals;
  if (work.pack) rmSync(work.pack);
  return scoreRun(work);
}

/** Nearly every harness writes an episode's steps together and in order, so they are sorted only if that proves untrue. */
async function scoreOnce(work: RunWork): Promise<RunTotals> {
  const sorted = { ...work, records: () => withStepsSorted(work.records()) };
  try {
    return await scoreInOrder(work.steps === "first" ? sorted : work);
  } catch (error) {
    if (!(error instanceof OutOfOrder)) throw error;
    if (work.pack) rmSync(work.pack);
    return scoreInOrder(sorted);
  }
}

async function scoreInOrder({
  records,
  steps,
  manifest,
  rules,
  opinions,
  pack,
  scratch,
  isLimited,
  onProgress,
}: RunWork): Promise<RunTotals> {
  const meter = isLimited ? new RunMeter() : null;
  const scorer = new Scorer(rules);
  const writer = pack === null ? null : new PackWriter(pack);
  const stepless = steps === "none";
  const matcher = new EpisodeMatcher({
    scorer,
    writer,
    key: rules.key,
    borrowingTrack: rules.benchmark.borrowingTrack,
    vocabulary: manifest.probe?.vocabulary,
    isLimited: Boolean(isLimited),
    stepless,
    opinions,
    scratch,
  });
  let read = 0;
  try {
    for await (const record of records()) {
      if (++read % PROGRESS_EVERY === 0) onProgress?.(read);
      meter?.add(record);
      if (record.kind === "claim") scorer.claim(record.claim, record.place);
      else if (record.kind === "notice") matcher.addNotice(record.notice, record.place);
      else if (record.kind === "step") await matcher.addStep(record);
      else {
        const starting = matcher.addTask(scorer.admit(record.result, record.place, record.asUploaded));
        if (starting) await starting;
      }
    }
    const failures = await matcher.finish();
    if (matcher.taskCount > MANY_TASKS) await stopThreads();
    const totals = scorer.finish();
    const { tracks, claims } = totals;
    for (const { report } of tracks) Object.assign(report, failures.on(report.track));
    writer?.write(closingRows(totals, matcher.taskCount));
    writer?.finish();
    return {
      tracks,
      causes: failures.causes(),
      hasEntropy: matcher.hasEntropy,
      ...withoutCredentials({ claims, findings: scorer.findings.list() }),
    };
  } catch (error) {
    await matcher.queue.requireSound();
    throw error;
  } finally {
    matcher.close();
    writer?.close();
  }
}

/** The missing tasks, which are numbered on from the upload's own, and each metric's values. */
function closingRows({ tracks, missing }: Totals, uploaded: number): PackRows {
  const rows = new RowMaker();
  for (const [at, { track, task }] of missing.entries())
    rows.addTask(uploaded + at, { track, task: withoutCredentials(task), status: "missing", score: null, scores: {} });
  for (const { report, metrics } of tracks) {
    for (const [metric, { values }] of Object.entries(metrics)) {
      rows.addValues(report.track, metric, {
        task: values.map(({ task }) => maskedId(task.task)),
        cluster: values.map(({ cluster }) => maskedId(cluster)),
        ability: values.map(({ task }) => (task.ability ? maskedId(task.ability) : null)),
        value: values.map(({ value }) => value),
      });
    }
  }
  return rows.finish();
}
