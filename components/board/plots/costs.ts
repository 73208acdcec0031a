import { lookOf } from "@/components/charts/palette";
import type { Axis, Series } from "@/components/charts/plot-spec";
import type { PublishedFigure } from "@/lib/core/benchmarks";
import { type Cohort, type Contender, figureOf, isPartial, meritOf, rewardsBrevity, wordsOf } from "@/lib/core/boards";
import { paretoFront } from "@/lib/core/stats";
import type { SiteBoard } from "@/lib/site/queries/board";

import { type BoardPlot, comparable, measureName, nameOf, pointAt, publishedOn, scoreAxis } from "./parts";

/** `sign` is 1 where less is cheaper, −1 where more is, and 0 where there is no front to draw. */
type Cost = Axis & { id: string; sign: number; of(contender: Contender): number | null | undefined };

function costsOf(board: SiteBoard): Cost[] {
  const measured = board.metrics.filter((one) => one !== board.metric && ["tokens", "ratio"].includes(one.unit));
  const words: Cost = {
    id: "words",
    label: "Answer length in words",
    sign: 0,
    of: ({ report }) => wordsOf(report, board.ability),
  };
  // These are recorded for a whole track, and not for each ability.
  const perTask = (label: string): string => (board.ability ? `${label}, over the whole track` : label);
  return [
    ...(rewardsBrevity(board) ? [words] : []),
    { id: "cost", label: perTask("Dollars a task"), sign: 1, of: ({ report }) => report.usage.costUsd },
    { id: "tokens", label: perTask("Input tokens a task"), sign: 1, of: ({ report }) => report.usage.inputTokens },
    ...measured.map(
      ({ id, name, unit }): Cost => ({
        id,
        label: name,
        sign: unit === "ratio" ? -1 : 1,
        of: (contender) => (isPartial(contender, id) ? null : figureOf(contender, id, board.ability)?.value),
      }),
    ),
    { id: "context", label: perTask("Characters retrieved"), sign: 1, of: ({ report }) => report.contextChars },
  ];
}

function quotedAgainst(board: SiteBoard, cost: string, mode: string | null): Series[] {
  const here = (metric: string): PublishedFigure[] =>
    publishedOn(board, metric).filter(({ slice }) => (slice ?? null) === mode);
  const points = here(board.metric.id).flatMap(({ system, reasoner, value }) => {
    const x = here(cost).find((one) => one.system === system && one.reasoner === reasoner)?.value;
    return x ? { x, y: value, label: system } : [];
  });
  return points.length ? [{ name: "Published (reported)", points, quoted: true, look: lookOf(1) }] : [];
}

function costPlot(board: SiteBoard, cohort: Cohort, { id, label, sign, of }: Cost): BoardPlot[] {
  const rows = comparable(cohort);
  const known = rows.flatMap((row) => {
    const x = of(row.contender);
    // Harnesses write 0 for a cost or a token count that they did not track.
    if (!row.figure || x === null || x === undefined || (x === 0 && id !== "context")) return [];
    const merit = meritOf(row);
    return { ...pointAt(x, row.figure), label: nameOf(row), cost: sign * x, merit, ranked: row.ranking !== null };
  });
  if (known.length < 2) return [];
  const front = sign ? paretoFront(known.filter(({ ranked }) => ranked)) : [];
  const xs = known.map(({ x }) => x);
  const unknown = rows.length - known.length;
  return [
    {
      id,
      tab: label,
      title: `${measureName(board)} against ${label.toLowerCase()}`,
      caption: unknown ? `Left out, as they did not record it: ${unknown} of ${rows.length} runs.` : undefined,
      x: { label, log: Math.min(...xs) > 0 && Math.max(...xs) > 10 * Math.min(...xs) },
      y: scoreAxis(board),
      series: [
        ...(front.length > 1 ? [{ name: "Pareto front", points: front, guide: true }] : []),
        { name: "Runs, with 95% intervals", points: known },
      ],
      quoted: quotedAgainst(board, id, rows[0]?.contender.mode ?? null),
    },
  ];
}

export const costPlots = (board: SiteBoard, cohort: Cohort): BoardPlot[] =>
  costsOf(board).flatMap((cost) => costPlot(board, cohort, cost));
