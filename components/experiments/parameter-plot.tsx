import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";
import { type Outcome, type Setting, varyingFactors } from "@/lib/core/experiments";
import { choicesOf } from "./controls";
import { axesOf, ONE_LINE, plotOf } from "./plot";
import { type ExperimentView, experimentHref, queryOf } from "./view";

type Props = { settings: readonly Setting[]; outcomes: readonly Outcome[]; view: ExperimentView };

export function ParameterPlot({ settings, outcomes, view }: Props): ReactNode {
  const axes = axesOf(settings, outcomes, view);
  if (!axes) {
    return (
      <EmptyState title="No parameter varies among these">
        Give each run its settings with <code>--param budget=2000</code>, in its manifest, or under its Settings.
      </EmptyState>
    );
  }
  const factors = varyingFactors(settings).map((name) => ({ value: name, label: name }));
  const lines = [{ value: ONE_LINE, label: "Nothing" }, ...factors.filter(({ value }) => value !== axes.x)];
  const fields = [
    { name: "y", label: "Plot", choices: choicesOf(outcomes), value: axes.y.id },
    { name: "x", label: "Against", choices: factors, value: axes.x },
    ...(factors.length > 1
      ? [{ name: "lines", label: "A line for each", choices: lines, value: axes.lines ?? ONE_LINE }]
      : []),
  ];
  return (
    <>
      <div key={experimentHref(view)} className="flex flex-wrap items-end gap-x-3 gap-y-2 max-sm:[&>form]:contents">
        {fields.map(({ name, label, choices, value }) => (
          <FilterForm key={name} label={`Choose: ${name}`} keep={queryOf(view)}>
            <SelectField label={label} name={name} defaultValue={value} choices={choices} />
          </FilterForm>
        ))}
      </div>
      <Chart {...plotOf(settings, axes)} />
    </>
  );
}
