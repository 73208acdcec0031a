import { UNDECLARED } from "@/lib/benchmarks/longmemeval";
import type { BundleRecord, Manifest, Notice, RunReport, Step } from "@/lib/bundle";
import { PackWriter } from "@/lib/pack";
import { type Scored, Scorer, type ScorerOptions, type TrackSummary } from "@/lib/scoring";
import { diagnose } from "@/lib/trace";
import { withoutCredentials } from "./credentials";
import { tuneEngine } from "./engine";
import { hasSteps, writeEpisodes } from "./episodes";
import { KeySessions } from "./key-sessions";
import { StepSpool } from "./step-spool";

export type RunWork = {
  records: AsyncIterable<BundleRecord> | Iterable<BundleRecord>;
  manifest: Manifest;
  rules: ScorerOptions;
  /** Where the pack is written. */
  pack: string;
  /** Told how many records have been read, now and then. */
  onProgress?: (records: number) => void;
};

export type RunTotals = Pick<RunReport, "claims" | "causes" | "findings"> & { tracks: TrackSummary[] };

const PROGRESS_EVERY = 2000;

/** Takes one run from its records to a finished pack and its totals. */
export async function scoreRun({ records, manifest, rules, pack, onProgress }: RunWork): Promise<RunTotals> {
  tuneEngine();
  const scorer = new Scorer(rules);
  const writer = new PackWriter(pack);
  const spool = new StepSpool();
  const sessions = new KeySessions(rules.key);
  let read = 0;
  try {
    for await (const record of records) {
      if (++read % PROGRESS_EVERY === 0) onProgress?.(read);
      if (writer.compressor.isFull) await writer.compressor.drain();
      if (record.kind === "claim") scorer.claim(record.claim, record.place);
      else if (record.kind === "notice") scorer.findings.add(record.notice, record.place);
      else if (record.kind === "step") {
        if (!spool.add(record.step)) scorer.findings.add(duplicateStep(record.step), record.place);
      } else {
        const scored = scorer.add(record.result, record.place);
        if (!scored) continue;
        const { episode: id } = scored.task;
        const { trial = 0 } = scored.result;
        const fromKey = scored.task !== scored.result || scored.track === UNDECLARED;
        if (id !== undefined && fromKey) sessions.ask({ id, trial });
        writeTask(writer, scored, id !== undefined && hasSteps({ spool, sessions }, { id, trial }));
      }
    }
    await writeEpisodes({ spool, sessions, key: rules.key, manifest, scorer, writer });
    const { tracks, claims, missing } = scorer.finish();
    for (const { track, task } of missing)
      writer.addTask({ track, task: withoutCredentials(task), status: "missing", score: null, scores: {} });
    writeValues(writer, tracks);
    const causes = await writer.finish();
    return { tracks, causes, ...withoutCredentials({ claims, findings: scorer.findings.list() }) };
  } finally {
    spool.close();
    writer.close();
  }
}

/** A task is diagnosed at once, unless it is known to have steps. If they come later, it is diagnosed again. */
function writeTask(writer: PackWriter, scored: Scored, awaitsEpisode: boolean): void {
  const { track, graded, score } = scored;
  const result = withoutCredentials(scored.result);
  const task = scored.task === scored.result ? result : withoutCredentials(scored.task);
  const extracted = withoutCredentials(graded?.extracted);
  const status = graded?.outcome ?? "ungraded";
  const diagnosis =
    awaitsEpisode || status === "ungraded" ? null : diagnose({ task, result, extracted, failed: status === "failed" });
  writer.addTask({ track, task, result, status, score, scores: graded?.scores ?? {}, extracted }, diagnosis);
}

function writeValues(writer: PackWriter, tracks: readonly TrackSummary[]): void {
  for (const { report, metrics } of tracks) {
    for (const [metric, { values }] of Object.entries(metrics)) {
      writer.addValues(report.track, metric, {
        task: values.map(({ task }) => withoutCredentials(task.task)),
        cluster: values.map(({ cluster }) => withoutCredentials(cluster)),
        ability: values.map(({ task }) => withoutCredentials(task.ability ?? null)),
        value: values.map(({ value }) => value),
      });
    }
  }
}

const duplicateStep = ({ episode, step }: Step): Notice => ({
  code: "duplicate-step",
  severity: "warning",
  message: `Step ${step} of episode "${episode}" is recorded more than once. Only the first counts.`,
  remedy: 'Give each step its own number, or each attempt its own "trial".',
});
