import { Cause, Dispute, Miss } from "@/lib/core/bundle";
import { type FoldedValue, total } from "@/lib/core/stats";
import { countsIn } from "@/lib/core/stats/counts";
import { decompress } from "./blocks";
import type { Connection } from "./connection";
import { correctionsIn, type NotedRow } from "./noted-rows";
import {
  type Counts,
  type Facets,
  type Loss,
  type RetentionPoint,
  type SizePoint,
  STATUSES,
  type TaskRow,
  type TrackCounts,
  type ValueColumns,
} from "./schema";

const COUNTED_BY = ["track", "status", "ability", "cause", "miss", "dispute"] as const;
type CountRow = Pick<TaskRow, (typeof COUNTED_BY)[number]> & { tasks: number };

/** The whole run where a part is absent. */
export type Scope = { track?: string; ability?: string };

const ON_TRACK = "(@track IS NULL OR track = @track)";
const IN_SCOPE = `${ON_TRACK} AND (@ability IS NULL OR ability = @ability)`;
const bound = ({ track, ability }: Scope): object => ({ track: track ?? null, ability: ability ?? null });
const distinct = <Value>(values: Value[]): Value[] => [...new Set(values)];

function countsOf(rows: readonly CountRow[]): Counts {
  const by = <Name extends string>(
    names: readonly Name[],
    column: "status" | "cause" | "miss" | "dispute",
  ): Partial<Record<Name, number>> =>
    countsIn(names, (name) => total(rows.map((row) => (row[column] === name ? row.tasks : 0))));
  return {
    total: rows.reduce((sum, { tasks }) => sum + tasks, 0),
    statuses: by(STATUSES, "status"),
    causes: by(Cause.options, "cause"),
    misses: by(Miss.options, "miss"),
    disputes: by(Dispute.options, "dispute"),
  };
}

/** A pack's sums. All were made at ingest, so none but `values` takes longer on a larger run. */
export class Overview {
  constructor(
    private readonly db: Connection,
    private readonly corrections: readonly NotedRow[] = [],
  ) {}

  /** The same sums, with each failure counted under the cause that its owner gave it. */
  withNotes(notes: readonly NotedRow[]): Overview {
    return new Overview(this.db, correctionsIn(notes));
  }

  counts(scope: Scope = {}): Counts {
    return countsOf(this.countRows(scope));
  }

  countsByTrack(): TrackCounts[] {
    const all = this.countRows({});
    return distinct(all.map(({ track }) => track)).map((track) => {
      const rows = all.filter((row) => row.track === track);
      const abilities = distinct(rows.map(({ ability }) => ability)).map((ability) => ({
        ability,
        ...countsOf(rows.filter((row) => row.ability === ability)),
      }));
      return { track, ...countsOf(rows), abilities };
    });
  }

  /** `tracks` lists all of them, and the rest what the given one has. */
  facets(track?: string): Facets {
    const rows = this.countRows({ track });
    const scope = bound({ track });
    const slices = this.db.all<{ name: string; list: string }>(
      `SELECT name, json_group_array(DISTINCT value) AS list FROM slice WHERE ${ON_TRACK} GROUP BY name`,
      scope,
    );
    const metrics = this.db.all<{ metric: string }>(
      `SELECT metric FROM task_value WHERE ${ON_TRACK} ORDER BY rowid`,
      scope,
    );
    return {
      tracks: distinct(this.countRows({}).map((row) => row.track)),
      abilities: distinct(rows.flatMap(({ ability }) => ability ?? [])),
      statuses: STATUSES.filter((status) => rows.some((row) => row.status === status)),
      causes: Cause.options.filter((cause) => rows.some((row) => row.cause === cause)),
      misses: Miss.options.filter((miss) => rows.some((row) => row.miss === miss)),
      disputes: Dispute.options.filter((dispute) => rows.some((row) => row.dispute === dispute)),
      slices: slices.map(({ name, list }) => ({ name, values: JSON.parse(list) })),
      metrics: distinct(metrics.map(({ metric }) => metric)),
    };
  }

  /** The steps that destroyed the most needed facts, worst first. */
  losses(track?: string, limit = 10): Loss[] {
    return this.db.all<Loss>(
      `SELECT * FROM loss WHERE track IS @track ORDER BY facts DESC, failed DESC, episode, trial, step LIMIT @limit`,
      { ...bound({ track }), limit },
    );
  }

  retention(scope: Scope = {}): RetentionPoint[] {
    return this.db.all<RetentionPoint>(
      `SELECT sessions, sum(facts) AS facts, total(held) / nullif(sum(facts), 0) AS held,
         sum(tasks) AS tasks, total(answered) / sum(tasks) AS accuracy
       FROM retention WHERE ${IN_SCOPE} GROUP BY sessions ORDER BY sessions`,
      bound(scope),
    );
  }

  scoreByMemorySize(track?: string): SizePoint[] {
    return this.db.all<SizePoint>(
      `SELECT total(chars * tasks) / sum(tasks) AS chars, sum(tasks) AS tasks, total(answered) / sum(tasks) AS accuracy
       FROM memory_size WHERE ${ON_TRACK} GROUP BY band ORDER BY band`,
      bound({ track }),
    );
  }

  /** Each graded task's value, exactly as it went into the track's figure. */
  values(track: string, metric: string): FoldedValue[] {
    const found = this.db.one<{ body: Buffer }>(
      "SELECT body FROM task_value WHERE track = ? AND metric = ?",
      track,
      metric,
    );
    if (!found) return [];
    const { task, cluster, ability, value }: ValueColumns = JSON.parse(decompress(found.body));
    return task.map((id, at) => ({
      task: id,
      cluster: cluster[at] ?? id,
      ability: ability[at] ?? null,
      value: value[at] ?? 0,
    }));
  }

  private countRows(scope: Scope): CountRow[] {
    const rows = this.db.all<CountRow>(
      `SELECT * FROM task_count WHERE ${IN_SCOPE} ORDER BY track, ability`,
      bound(scope),
    );
    for (const { row, cause } of this.corrections) {
      const counted = rows.find((sum) => sum.tasks > 0 && COUNTED_BY.every((column) => sum[column] === row[column]));
      if (!counted) continue;
      counted.tasks--;
      rows.push({ ...counted, cause, tasks: 1 });
    }
    return rows.filter(({ tasks }) => tasks > 0);
  }
}
