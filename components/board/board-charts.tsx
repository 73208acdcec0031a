import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import { Link } from "@/components/ui/link";
import type { Query } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { Switch } from "@/components/ui/tabs";
import { boardFor } from "@/lib/core/boards";
import type { SiteBoard } from "@/lib/site/queries/board";
import { type BoardView, boardHref } from "./address";
import { plotsOf } from "./plots";
import { headingOf } from "./row-text";

export function BoardCharts({ board, view }: { board: SiteBoard; view: BoardView }): ReactNode {
  const charted = board.cohorts
    .map((cohort, at) => ({ at, label: headingOf(cohort), plots: plotsOf(boardFor(board, cohort), cohort) }))
    .filter(({ plots }) => plots.length);
  const cohort = charted.find(({ at }) => at === view.cohort) ?? charted[0];
  const plot = cohort?.plots.find(({ id }) => id === view.chart) ?? cohort?.plots[0];
  if (!cohort || !plot) return null;
  const { title, caption, x, y, series, quoted = [] } = plot;
  const href = (change: Query): string => boardHref(board, view, change);
  const actions = (
    <>
      {quoted.length > 0 && (
        <Link href={href({ overlay: !view.overlay })} scroll={false} className="button">
          {view.overlay ? "Hide" : "Show"} published figures
        </Link>
      )}
      {cohort.plots.length > 1 && (
        <Switch
          label="Chart"
          tabs={cohort.plots.map(({ id, tab }) => ({ href: href({ chart: id }), label: tab, current: id === plot.id }))}
        />
      )}
    </>
  );
  return (
    <Section title="Charts" actions={actions}>
      {charted.length > 1 && (
        <div className="overflow-x-auto">
          <Switch
            label="Cohort"
            tabs={charted.map(({ at, label }) => ({ href: href({ cohort: at }), label, current: at === cohort.at }))}
          />
        </div>
      )}
      <Chart title={title} caption={caption} x={x} y={y} series={view.overlay ? [...series, ...quoted] : series} />
    </Section>
  );
}
