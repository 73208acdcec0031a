import type { BundleRecord, Manifest, Notice, RunReport, Step } from "@/lib/bundle";
import { PackWriter } from "@/lib/pack";
import { Scorer, type ScorerOptions, type TrackSummary } from "@/lib/scoring";
import { writeEpisodes } from "./episodes";
import { type EpisodeId, StepSpool } from "./step-spool";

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
  const scorer = new Scorer(rules);
  const writer = new PackWriter(pack);
  const spool = new StepSpool();
  const sessionsAsked = new Map<string, EpisodeId>();
  let read = 0;
  try {
    for await (const record of records) {
      if (++read % PROGRESS_EVERY === 0) onProgress?.(read);
      if (record.kind === "claim") scorer.claim(record.claim, record.place);
      else if (record.kind === "notice") scorer.findings.add(record.notice, record.place);
      else if (record.kind === "step") {
        if (!spool.add(record.step)) scorer.findings.add(duplicateStep(record.step), record.place);
      } else {
        const scored = scorer.add(record.result, record.place);
        if (!scored) continue;
        const { track, task, result, graded, score } = scored;
        const status = graded?.outcome ?? "ungraded";
        writer.addTask({
          track,
          task,
          result,
          status,
          score,
          scores: graded?.scores ?? {},
          extracted: graded?.extracted,
        });
        const { episode: id } = task;
        const { trial = 0 } = result;
        if (id !== undefined && rules.key?.sessions.has(id)) sessionsAsked.set(`${trial} ${id}`, { id, trial });
      }
    }
    writeEpisodes({ spool, key: rules.key, manifest, scorer, writer }, [...sessionsAsked.values()]);
    const { tracks, claims, missing } = scorer.finish();
    for (const { track, task } of missing) writer.addTask({ track, task, status: "missing", score: null, scores: {} });
    writer.finish();
    return { tracks, claims, causes: {}, findings: scorer.findings.list() };
  } finally {
    spool.close();
    writer.close();
  }
}

const duplicateStep = ({ episode, step }: Step): Notice => ({
  code: "duplicate-step",
  severity: "warning",
  message: `Step ${step} of episode "${episode}" is recorded more than once. Only the first counts.`,
  remedy: 'Give each step its own number, or each attempt its own "trial".',
});
