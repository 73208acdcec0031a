import type { ReactNode } from "react";
import { type Choice, SelectField } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";
import { ParameterFilters } from "@/components/ui/parameter-filters";
import { hasRepeats, type Setting, varyingFactors } from "@/lib/core/experiments";
import type { Experiment } from "@/lib/site/queries/experiment";
import { type ExperimentView, experimentHref, queryOf } from "./view";

type Props = { experiment: Experiment; settings: readonly Setting[]; view: ExperimentView };

export const choicesOf = (items: readonly { id: string; name: string }[]): Choice[] =>
  items.map(({ id, name }) => ({ value: id, label: name }));

const SEEDS = [
  { id: "", name: "Read as one" },
  { id: "apart", name: "Each run apart" },
];

/** `settings` are all of them, so that a filter still offers what it has filtered out. */
export function ExperimentControls({ experiment: { board, benchmarks, tracks }, settings, view }: Props): ReactNode {
  const ranked = board.cohorts[0]?.metric ?? board.metric;
  const reference = settings.find(({ rows }) => rows.some(({ contender }) => contender.run === view.reference));
  const abilities = board.abilities.length > 1 ? [{ id: "", name: "All" }, ...board.abilities] : [];
  const references = settings.length > 2 ? [{ id: "", name: "The best" }, ...settings] : [];
  const fields = [
    { name: "benchmark", label: "Benchmark", items: benchmarks, value: board.benchmark.id },
    { name: "track", label: "Track", items: tracks, value: board.track.id },
    { name: "metric", label: "Rank by", items: board.metrics, value: ranked.id },
    { name: "ability", label: "Ability", items: abilities, value: board.ability },
    { name: "seeds", label: "Seeds", items: hasRepeats(board) ? SEEDS : [], value: view.seeds },
    { name: "reference", label: "Compare with", items: references, value: reference?.id },
  ];
  // Each has a form of its own, so that a choice does not write the others' defaults into the address.
  return (
    <div key={experimentHref(view)} className="flex flex-wrap items-end gap-x-3 gap-y-2 max-sm:[&>form]:contents">
      {fields.map(
        ({ name, label, items, value }) =>
          items.length > 1 && (
            <FilterForm key={name} label={`Choose: ${name}`} keep={queryOf(view)}>
              <SelectField label={label} name={name} defaultValue={value} choices={choicesOf(items)} />
            </FilterForm>
          ),
      )}
      <ParameterFilters
        runs={settings.map(({ factors }) => factors)}
        names={varyingFactors(settings)}
        filter={view.param}
        keep={queryOf(view)}
      />
    </div>
  );
}
