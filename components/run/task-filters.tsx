import type { ReactNode } from "react";
import { DISPUTES, LOST_AT, MISSES } from "@/components/failures/kinds";
import { type Choice, SelectField, TextField } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";
import type { Query } from "@/components/ui/paths";
import { abilityName, type Benchmark, trackName } from "@/lib/core/benchmarks";
import { compareNaturally } from "@/lib/core/natural-order";
import type { Facets, TaskFilter } from "@/lib/local/pack";
import { CAUSES, OUTCOMES } from "./outcome";

type Props = { benchmark: Benchmark; facets: Facets; filter: TaskFilter; view: Query; hasNotes: boolean };

const MOST_CHOICES = 200;

export function TaskFilters({ benchmark, facets, filter, view, hasNotes }: Props): ReactNode {
  const select = (
    name: "track" | "ability" | "status" | "cause" | "miss" | "dispute" | "lostAt" | "slice",
    label: string,
    choices: Choice[],
  ): ReactNode => {
    const chosen = filter[name];
    // A choice that this track lacks must still show, or the list would be empty for no visible reason.
    const offered =
      !chosen || choices.some(({ value }) => value === chosen)
        ? choices
        : [...choices, { value: chosen, label: chosen }];
    return (
      (chosen || choices.length > (name === "dispute" ? 0 : 1)) && (
        <SelectField
          label={label}
          name={name}
          defaultValue={chosen}
          choices={[{ value: "", label: "All" }, ...offered]}
        />
      )
    );
  };
  const slices = facets.slices.flatMap(({ name, values }) =>
    values.toSorted(compareNaturally).map((value) => ({ value: `${name}:${value}`, label: `${name}: ${value}` })),
  );
  return (
    <FilterForm key={JSON.stringify(filter)} label="Filter the tasks" keep={view}>
      <TextField
        label="Search"
        name="q"
        type="search"
        defaultValue={filter.q}
        maxLength={200}
        size={30}
        placeholder="Any text of a task"
      />
      {select(
        "track",
        "Track",
        facets.tracks.map((value) => ({ value, label: trackName(benchmark, value) })),
      )}
      {select(
        "ability",
        "Ability",
        facets.abilities.map((value) => ({ value, label: abilityName(benchmark, value) })),
      )}
      {select("slice", "Slice", slices.slice(0, MOST_CHOICES))}
      {select(
        "status",
        "Outcome",
        facets.statuses.map((value) => ({ value, label: OUTCOMES[value].name })),
      )}
      {select(
        "cause",
        "Cause",
        facets.causes.map((value) => ({ value, label: CAUSES[value].name })),
      )}
      {select(
        "miss",
        "Kind of wrong",
        facets.misses.map((value) => ({ value, label: MISSES[value].name })),
      )}
      {select(
        "dispute",
        "Accepted by",
        facets.disputes.map((value) => ({ value, label: DISPUTES[value].name })),
      )}
      {filter.lostAt &&
        select(
          "lostAt",
          "Needed facts",
          Object.entries(LOST_AT).map(([value, label]) => ({ value, label })),
        )}
      {(hasNotes || filter.noted) && (
        <SelectField
          label="Notes"
          name="noted"
          defaultValue={filter.noted}
          choices={[
            { value: "", label: "All" },
            { value: "true", label: "With a note" },
          ]}
        />
      )}
    </FilterForm>
  );
}
