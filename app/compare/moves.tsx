import type { ReactNode } from "react";
import { FunnelPair } from "@/components/compare/funnel-pair";
import { CHANGE_NAMES, MovesTable } from "@/components/compare/moves-table";
import { formatCount } from "@/components/ui/format";
import { Pager } from "@/components/ui/pager";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { Switch } from "@/components/ui/tabs";
import { abilityName, trackName } from "@/lib/core/benchmarks";
import type { Stage } from "@/lib/core/bundle";
import { CHANGES, type RunComparison, tasksIn } from "@/lib/core/comparison";
import type { Side } from "@/lib/local/comparison";
import { pinnedBy } from "@/lib/site/http/run-page";
import type { ComparedRun } from "@/lib/site/queries/comparison";
import { MOVED_TASKS_A_PAGE, movedTasks } from "@/lib/site/queries/moved-tasks";
import { MovedTaskList } from "./moved-tasks";
import { type CompareView, compareHref, letterOf } from "./view";

type Props = {
  runs: readonly ComparedRun[];
  sides: readonly Side[];
  comparisons: readonly RunComparison[];
  view: CompareView;
};

/** Where the tasks of one track went between the reference and another run, with both funnels and the tasks themselves. */
export function Moves({ runs, sides, comparisons, view }: Props): ReactNode {
  const comparable = comparisons.filter(({ tracks }) => tracks.length > 0);
  const comparison = comparable.find(({ run }) => run.id === view.with) ?? comparable[0];
  const [reference, run] = [runs[0], runs.find(({ id }) => id === comparison?.run.id)];
  const compared =
    comparison?.tracks.find(({ track }) => track === view.track) ??
    comparison?.tracks.find(({ moves }) => moves?.some(({ from, to }) => from !== to)) ??
    comparison?.tracks[0];
  if (!comparison || !reference || !run || !compared) return null;
  const { track } = compared;
  const ability =
    view.ability !== undefined && Object.hasOwn(compared.abilities, view.ability) ? view.ability : undefined;
  const { from, to, change, page } = view;
  const [before, after] = [reference, run].map(({ id }) => sides.find((side) => side.id === id));
  const found = before && after && movedTasks(before, after, { track, ability, from, to, change, page });
  if (!found) return <p className="text-muted">A hidden key graded these runs, so their tasks are not shown.</p>;
  const { moves, chosen, total, rows } = found;
  const { benchmark } = reference.scoring;
  const letter = letterOf(view, run.id);
  const here = { ...view, track, ability };
  const scope = [trackName(benchmark, track), ability && abilityName(benchmark, ability)].filter(Boolean).join(", ");
  const tracks = comparison.tracks.map(({ track: id }) => ({
    href: `${compareHref(view, { track: id, ability: null })}#tasks`,
    label: trackName(benchmark, id),
    current: id === track && !ability,
  }));
  const changes = CHANGES.filter((one) => tasksIn(moves, one) > 0).map((one) => ({
    href: `${compareHref(here, { change: one })}#tasks`,
    label: `${CHANGE_NAMES[one]} (${formatCount(tasksIn(moves, one))})`,
    current: one === chosen.change,
  }));
  const lostTasksOf = ({ id, scoring }: ComparedRun, lostAt: Stage): string =>
    paths.tasks(id, { ...pinnedBy(scoring), track, ability, lostAt });
  return (
    <Section
      id="tasks"
      title={`Where the tasks went from A to ${letter}: ${scope}`}
      description="Choose a cell to list its tasks. With several trials, a task has passed if it did in all."
      actions={(tracks.length > 1 || ability) && <Switch label="Track of the moves" tabs={tracks} />}
    >
      <FunnelPair
        compared={compared}
        letter={letter}
        ability={ability}
        hrefOf={(side, stage) => lostTasksOf({ reference, run }[side], stage)}
      />
      <MovesTable moves={moves} letter={letter} current={chosen} hrefOf={(cell) => compareHref(here, cell)} />
      <Switch label="Which tasks to list" tabs={changes} />
      <MovedTaskList runs={[reference, run]} letter={letter} noun={found.noun} rows={rows} />
      <Pager
        page={found.page}
        size={MOVED_TASKS_A_PAGE}
        total={total}
        hrefOf={(next) => `${compareHref(here, { ...chosen, page: next })}#tasks`}
      />
    </Section>
  );
}
