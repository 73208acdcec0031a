import type { ReactNode } from "react";
import { memoized } from "@/lib/core/boards/memoized";
import { filteredNames, filterWith, type Parameters, valuesOf } from "@/lib/core/parameters";
import { SelectField } from "./field";
import { FilterForm } from "./filter-form";
import type { Query } from "./paths";

type Props = { runs: readonly Parameters[]; names: readonly string[]; filter?: string; keep: Query };

const MOST_FILTERS = 4;

const valuesAmong = memoized(valuesOf);

/** A choice for each parameter. All of them write the address's one `param`, so each has a form of its own. */
export function ParameterFilters({ runs, names, filter, keep }: Props): ReactNode {
  const offered = new Set([...names.slice(0, MOST_FILTERS), ...filteredNames(filter)]);
  return Array.from(offered, (name) => {
    const any = { value: filterWith(filter, name, null), label: "Any" };
    const values = valuesAmong(runs, name).map((value) => ({ value: filterWith(filter, name, value), label: value }));
    const choices = [any, ...values];
    const current = filter?.split(";").sort().join(";") ?? "";
    // A filter that no run fits still has to show, so that it can be lifted.
    if (!choices.some(({ value }) => value === current)) choices.push({ value: current, label: "No run's value" });
    return (
      <FilterForm key={`${name} ${filter}`} label={`Filter by ${name}`} keep={keep}>
        <SelectField label={name} name="param" defaultValue={current} choices={choices} />
      </FilterForm>
    );
  });
}
