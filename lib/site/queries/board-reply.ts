import {
  type BaselineRun,
  isPartial,
  leadOf,
  leniencyOf,
  metricsWithGains,
  type Row,
  wordsOf,
} from "@/lib/core/boards";
import type { BoardReply, BoardRow } from "@/lib/site/api/boards";
import type { SiteBoard } from "./board";

const named = ({ run, system, kind }: Pick<BaselineRun, "run" | "system" | "kind">): BoardRow["gainOver"] & object => ({
  run,
  system,
  kind,
});

function rowReply(row: Row, board: SiteBoard, cohort: string | null): BoardRow {
  const { contender, metric, figure, ranking, unranked, gains, pairings } = row;
  const { run, scoring, system, reasoner, organization, baseline, judge, synthetic } = contender;
  const { answered, expected } = contender.report;
  return {
    run,
    system,
    name: row.name,
    reasoner,
    parameters: contender.parameters,
    metrics: metricsWithGains(contender, pairings[0], board),
    rankedBy: metric.id,
    figure: figure && {
      value: figure.value,
      low: figure.low,
      high: figure.high,
      n: figure.n,
      partial: isPartial(contender, metric.id),
    },
    rank: ranking?.rank ?? null,
    unranked,
    lengthsDiffer: ranking?.lengthsDiffer ?? false,
    cohort,
    gainOver: pairings[0] ? named({ ...pairings[0].baseline, kind: pairings[0].kind }) : null,
    gains: gains.map(({ reason: _reason, ...gain }) => ({ ...gain, baseline: named(gain.baseline) })),
    scoring,
    organization,
    baseline,
    judge,
    answered,
    expected,
    answerWords: wordsOf(contender.report, board.ability),
    leniency: leniencyOf(contender, board.ability),
    synthetic,
    falseAbstentions: board.falseAbstentions?.get(scoring) ?? null,
    control: contender.isControl,
    private: !contender.isPublic,
  };
}

/** Kept for as long as the row's cached board lives, since working out its gains on every metric takes most of a reply's time. */
const replies = new WeakMap<Row, BoardRow>();

function keptRowReply(row: Row, board: SiteBoard, cohort: string | null): BoardRow {
  const reply = replies.get(row) ?? rowReply(row, board, cohort);
  replies.set(row, reply);
  return reply;
}

/** A board as the API tells of it. */
export function boardReply(board: SiteBoard): BoardReply {
  const { benchmark, track, metric, ability, snapshot, rescoring, cohorts, unscored, floors } = board;
  return {
    benchmark: benchmark.id,
    track: track.id,
    metric: metric.id,
    ability: ability ?? null,
    snapshot: snapshot && { ...snapshot, takenAt: snapshot.takenAt.toISOString() },
    rescoring,
    leads: cohorts.flatMap((cohort) => {
      const lead = leadOf(cohort);
      if (!lead) return [];
      const tiedWith = lead.tied.map(({ contender }) => contender.run);
      return {
        cohort: cohort.label,
        run: lead.leader.contender.run,
        of: lead.of,
        real: lead.of > 1 && tiedWith.length === 0,
        tiedWith,
      };
    }),
    rows: [
      ...cohorts.flatMap(({ rows, label }) => rows.map((row) => keptRowReply(row, board, label))),
      ...unscored.map((row) => keptRowReply(row, board, null)),
    ],
    floors: floors.map(({ contender, metric, judge, figure: { value, low, high, n } }) => ({
      value,
      low,
      high,
      n,
      run: contender.run,
      metric: metric.id,
      judge: judge.model,
      synthetic: contender.synthetic,
    })),
  };
}
