import { z } from "zod";
import { type BundleRecord, Id, isObject, type Place, parseAt, Text } from "@/lib/core/bundle";
import { Amount, claimed, incidental, Label, maybe } from "../foreign";
import { stratumOfHops, stratumOfName } from "./dr-ids";
import { Crash } from "./memory-log";
import { Figure, wideColumns } from "./wide-rows";

/**
 * MemGym writes deep-research results in five shapes. These are the fields of all their rows, and each shape has some.
 */
const Row = z.object({
  instance_id: Id,
  score: Figure,
  score_e: Figure,
  score_a: Figure,
  recall: Figure,
  note_fact_recall: Figure,
  error: Crash,
  num_hops: Amount,
  predicted_answer: incidental(Text),
  final_notes: incidental(z.string()),
  turn_notes: incidental(
    z.array(z.object({ turn: z.int(), notes: incidental(z.string()), visible_window: incidental(z.unknown()) })),
  ),
});
export type DrRow = z.infer<typeof Row> & { stratum?: string; place: Place };

/** One strategy's rows and totals. */
export type DrStrategy = { strategy: string; model?: string; settings?: object; rows: DrRow[]; claims: BundleRecord[] };

const track = "dr";
const Rows = z.array(z.unknown());
const Totals = z.object({ avg_score: Figure, avg_recall: Figure });

const Benchmark = z.object({
  per_stratum: z.record(
    z.string(),
    z.object({ strategies: z.record(z.string(), Totals.extend({ per_instance: Rows })) }),
  ),
  summary_table: incidental(z.array(Totals.extend({ stratum: z.string(), strategy: z.string(), n: Amount }))),
});

const Evaluation = z.looseObject({
  eval_model: Label,
  model: Label,
  strategy: Label,
  strategies: maybe(z.array(z.string())),
  eviction_mode: Label,
  window_size: Amount,
  num_instances: Amount,
  per_instance: Rows,
});

function readRow(value: unknown, place: Place, stratum?: string): DrRow {
  const row = parseAt(Row, value, place);
  return { ...row, place, stratum: stratumOfHops(row.num_hops) ?? stratum };
}

function totalsClaimed(
  totals: z.infer<typeof Totals>,
  n: number | undefined,
  place: Place,
  stratum?: string,
): BundleRecord[] {
  const scope = { track, n, slice: stratum ? { name: "stratum", value: stratum } : undefined };
  return [
    ...claimed(totals.avg_score, { ...scope, metric: "score" }, place),
    ...claimed(totals.avg_recall, { ...scope, metric: "fact-recall" }, place),
  ];
}

/** The benchmark's own shape, which holds every strategy on every stratum. */
function readBenchmark(value: unknown, file: string): DrStrategy[] {
  const { per_stratum, summary_table = [] } = parseAt(Benchmark, value, { file });
  const found = new Map<string, DrStrategy>();
  for (const [stratum, { strategies }] of Object.entries(per_stratum)) {
    for (const [strategy, totals] of Object.entries(strategies)) {
      const run = found.get(strategy) ?? { strategy, rows: [], claims: [] };
      found.set(strategy, run);
      for (const [index, row] of totals.per_instance.entries())
        run.rows.push(readRow(row, { file, path: `${stratum}, ${strategy}, row ${index + 1}` }, stratum));
      run.claims.push(...totalsClaimed(totals, totals.per_instance.length, { file }, stratum));
      const listed = summary_table.find((row) => row.stratum === stratum && row.strategy === strategy);
      if (listed && listed.avg_score !== totals.avg_score)
        run.claims.push(
          ...totalsClaimed({ ...listed, avg_recall: undefined }, listed.n, { file, path: "summary_table" }, stratum),
        );
    }
  }
  return [...found.values()];
}

/** The other shapes hold one strategy, or compare several, each in columns of its own. */
function readEvaluation(value: unknown, file: string): DrStrategy[] {
  const head = parseAt(Evaluation, value, { file });
  const stratum = stratumOfName(file);
  const readOne = (
    strategy: string,
    totals: unknown,
    narrow: (row: Record<string, unknown>) => unknown,
  ): DrStrategy => ({
    strategy,
    model: head.eval_model ?? head.model,
    settings: { eviction_mode: head.eviction_mode, window_size: head.window_size },
    rows: head.per_instance.map((row, index) =>
      readRow(isObject(row) ? narrow(row) : row, { file, path: `per_instance ${index + 1}` }, stratum),
    ),
    claims: totalsClaimed(parseAt(Totals, totals, { file }), head.num_instances, { file }),
  });
  if (head.strategy) {
    const totals = { avg_score: head.avg_score ?? head.avg_score_e, avg_recall: head.avg_note_fact_recall };
    return [readOne(head.strategy, totals, (row) => row)];
  }
  const strategies = head.strategies ?? wideColumns(head, "avg_score_").filter((name) => name !== "a");
  return strategies.map((name) =>
    readOne(name, { avg_score: head[`avg_score_${name}`] }, (row) => ({
      ...row,
      score: row[`score_${name}`],
      recall: row[`recall_${name}`],
    })),
  );
}

export function readDrFile(value: unknown, file: string): DrStrategy[] {
  return isObject(value) && "per_stratum" in value ? readBenchmark(value, file) : readEvaluation(value, file);
}
