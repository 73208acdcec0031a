import clsx from "clsx";
import type { ReactNode } from "react";
import { nextOrder } from "@/components/board/address";
import { RankCell } from "@/components/board/cells";
import { formatRank } from "@/components/board/columns";
import { PINNED_OUTCOME } from "@/components/run/outcome";
import { Badge } from "@/components/ui/badge";
import { type Column, type DataRow, DataTable } from "@/components/ui/data-table";
import { formatInterval, formatSigned, formatValue } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent, TrustMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { Term } from "@/components/ui/term";
import { domainOf, Whisker } from "@/components/ui/whisker";
import { bestFirst, type Order, sortedBy } from "@/lib/core/boards";
import type { Trust } from "@/lib/core/bundle";
import { estimateOf, type Outcome, runsToCompare, type Setting, SYSTEM, varyingFactors } from "@/lib/core/experiments";
import { valueIn } from "@/lib/core/parameters";
import type { Experiment } from "@/lib/site/queries/experiment";
import { RunsCell } from "./runs-cell";
import { type ExperimentView, experimentHref } from "./view";

type Props = {
  experiment: Experiment;
  /** Those of one cohort, the best first. */
  settings: readonly Setting[];
  outcomes: readonly Outcome[];
  /** What they are compared with. The best of them if absent. */
  reference?: Setting;
  view: ExperimentView;
};

const MOST_FACTORS = 8;
/** The outcomes that always have a column. Any other gets one while it is plotted. */
const isTabled = ({ id, kind }: Outcome): boolean =>
  ["metric", "gain", "stage"].includes(kind) || ["tokens", "cost"].includes(id);

const POOLED_RANK =
  "One setting is ahead of another if paired tests put each of its runs ahead of each of the other's.";
const POOLED_INTERVAL = "It covers the choice of tasks and the spread between seeds, so it is wide with few seeds.";

export function SettingsTable({ experiment, settings, outcomes, reference: chosen, view }: Props): ReactNode {
  const [best] = settings;
  const main = outcomes.find(({ id }) => id === `metric.${best?.cohort.metric.id}`);
  if (!best || !main) return null;
  const reference = chosen ?? best;
  const others = outcomes.filter(
    (one) =>
      one !== main && (isTabled(one) || one.id === view.y) && settings.some((setting) => estimateOf(setting, one)),
  );
  const varying = varyingFactors(settings);
  const named = varying.includes(SYSTEM) || varying.length === 0 ? [SYSTEM] : [];
  const factors = [...new Set([...named, ...varying])].slice(0, MOST_FACTORS);
  const sort = view.sort
    ? { id: view.sort, order: view.order ?? "desc" }
    : { id: main.id, order: bestFirst(main.direction) };
  const sortHref = (id: string, first: Order): string =>
    experimentHref(view, { sort: id, order: nextOrder(sort, id, first) });
  const sorter = outcomes.find(({ id }) => id === view.sort);
  const sortValue = (setting: Setting): string | number | null | undefined =>
    sorter ? estimateOf(setting, sorter)?.value : valueIn(setting.factors, sort.id.replace(/^param\./, ""));
  const isPooled = settings.some(({ rows }) => rows.length > 1);
  const trustsOf = ({ id }: Outcome): Set<Trust> =>
    new Set(
      settings.flatMap(({ rows }) =>
        rows.flatMap(({ contender }) => contender.report.metrics[id.replace(/^metric\./, "")]?.trust ?? []),
      ),
    );
  // The table's heading gives the trust of the main figure, so a column gives its own only where that differs.
  const ownTrusts = (outcome: Outcome): Trust[] => {
    const [own, usual] = [trustsOf(outcome), trustsOf(main)];
    const isUsual = own.size === usual.size && [...own].every((trust) => usual.has(trust));
    return outcome.kind === "metric" && !isUsual ? [...own] : [];
  };
  const columnOf = (outcome: Outcome): Column => ({
    id: outcome.id,
    header: <span className="md:whitespace-normal">{outcome.name}</span>,
    sortHref: sortHref(outcome.id, bestFirst(outcome.direction)),
    aside: ownTrusts(outcome).map((trust) => <TrustMark key={trust} trust={trust} />),
    numeric: true,
    className: clsx(outcome === main && ["font-semibold", PINNED_OUTCOME], outcome === others[0] && "border-l"),
  });
  const columns: Column[] = [
    {
      id: "rank",
      header: isPooled ? <Term meaning={POOLED_RANK}>Rank</Term> : <Term name="rank">Rank</Term>,
      className: "w-0",
    },
    ...factors.map((name) => ({
      id: `param.${name}`,
      header: name,
      sortHref: sortHref(`param.${name}`, "asc"),
      className: "font-medium",
    })),
    columnOf(main),
    {
      id: "interval",
      header: isPooled ? (
        <Term meaning={POOLED_INTERVAL} more="/docs/statistics#seeds">
          95% interval
        </Term>
      ) : (
        <Term name="interval">95% interval</Term>
      ),
    },
    { id: "compare", header: chosen ? "Against the reference" : "Against the best" },
    { id: "runs", header: "Runs" },
    ...others.map(columnOf),
  ];
  const domain = domainOf(settings.flatMap((setting) => estimateOf(setting, main) ?? []));
  const marksSynthetic = !settings.every(({ rows }) => rows[0].contender.synthetic);
  const { track, ability } = experiment.board;
  const rowOf = (setting: Setting): DataRow => {
    const figure = estimateOf(setting, main);
    // A comparison with the best setting puts the best second, so that it shows what the best fixed. A chosen reference comes first.
    const pair = chosen ? runsToCompare(reference, setting) : runsToCompare(setting, reference);
    const figures = [main, ...others].map((outcome) => {
      const value = estimateOf(setting, outcome)?.value;
      const format = outcome.kind === "gain" ? formatSigned : formatValue;
      return [outcome.id, value === undefined ? <Absent key={outcome.id} /> : format(value, outcome)];
    });
    const values = factors.map((name) => [
      `param.${name}`,
      <span key={name} className="line-clamp-2 w-max max-w-48 wrap-anywhere">
        {valueIn(setting.factors, name) ?? <Absent reason="not set" />}
      </span>,
    ]);
    return {
      id: setting.id,
      cells: {
        rank:
          setting.rank && isPooled ? (
            <span className="whitespace-nowrap font-semibold">{formatRank(setting.rank)}</span>
          ) : (
            <RankCell row={setting.rows[0]} />
          ),
        interval: figure && (
          <div className="flex items-center gap-3 whitespace-nowrap text-muted text-xs">
            <Whisker estimate={figure} domain={domain} className="w-28 text-accent max-sm:hidden" />
            {formatInterval(figure, main)}
          </div>
        ),
        compare:
          setting === reference ? (
            <Badge tone={chosen ? "accent" : "good"}>{chosen ? "reference" : best.rank ? "best" : "first"}</Badge>
          ) : (
            <Link
              href={paths.compare(pair, { track: track.id, metric: best.cohort.metric.id, ability })}
              aria-label={`Compare ${setting.name}`}
              className="link"
            >
              Compare
            </Link>
          ),
        runs: <RunsCell setting={setting} experiment={experiment} marksSynthetic={marksSynthetic} />,
        ...Object.fromEntries([...figures, ...values]),
      },
    };
  };
  const rows = (view.sort ? sortedBy(settings, sortValue, sort.order) : settings).map(rowOf);
  return (
    <DataTable
      label={`Settings: ${best.cohort.label}`}
      columns={columns}
      rows={rows}
      sort={{ id: sort.id, desc: sort.order === "desc" }}
    />
  );
}
