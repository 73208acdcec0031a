import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";
import { Link } from "@/components/ui/link";
import { ParameterFilters } from "@/components/ui/parameter-filters";
import { boardFor, facetsOf, rowsOf } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import type { SiteBoard } from "@/lib/site/queries/board";
import { type BoardView, boardHref, scopeOf, UNSORTED } from "./address";
import { COMPARE_FORM } from "./cohort-table";
import { columnsOf, isLocked } from "./columns";
import { boardParameters } from "./parameter-columns";

const FILTERS = { reasoner: "Reasoner", organization: "Organisation", trust: "Trust" } as const;

const GROUPINGS = [
  { value: "", label: "Nothing" },
  { value: "reasoner", label: "Reasoner" },
];

const settingsOn = memoized((board: SiteBoard) => rowsOf(board).map(({ contender }) => contender.parameters));

function MeasureChoice({ board, view }: { board: SiteBoard; view: BoardView }): ReactNode {
  const { metrics, abilities, ability, byDefault } = board;
  if (metrics.length < 2 && abilities.length < 2 && !ability) return null;
  const choices = (items: readonly { id: string; name: string }[]): { value: string; label: string }[] =>
    items.map(({ id, name }) => ({ value: id, label: name }));
  const mixed = byDefault.standIn && { id: "", name: `Named judge, or else ${byDefault.standIn.name}` };
  return (
    <FilterForm key={boardHref(board, view)} label="Measure" keep={{ ...view, ...UNSORTED }}>
      {metrics.length > 1 && (
        <SelectField
          label="Rank by"
          name="metric"
          defaultValue={mixed && view.metric !== board.metric.id ? "" : board.metric.id}
          choices={choices(mixed ? [mixed, ...metrics] : metrics)}
        />
      )}
      {(abilities.length > 1 || ability) && (
        <SelectField
          label="Ability"
          name="ability"
          defaultValue={ability}
          choices={choices([{ id: "", name: "All" }, ...abilities])}
        />
      )}
    </FilterForm>
  );
}

function ColumnChoice({ board, view }: { board: SiteBoard; view: BoardView }): ReactNode {
  const all = board.cohorts.flatMap((cohort) => columnsOf(boardFor(board, cohort), cohort.rows));
  const columns = [...new Map(all.filter((column) => !isLocked(column)).map((column) => [column.id, column])).values()];
  const omitted = view.hide?.split(",") ?? [];
  if (columns.length === 0) return null;
  return (
    <details className="relative">
      <summary className="button">Columns</summary>
      <ul className="card absolute z-10 mt-1 w-56 p-1 shadow-lg sm:right-0">
        {columns.map(({ id, label }) => {
          const shown = !omitted.includes(id);
          const hide = (shown ? [...omitted, id] : omitted.filter((other) => other !== id)).join(",");
          return (
            <li key={id}>
              <Link
                href={boardHref(board, view, { hide })}
                scroll={false}
                aria-label={`${shown ? "Hide" : "Show"} ${label}`}
                className="flex gap-2 rounded px-2 py-1.5 hover:bg-sunken"
              >
                <span className="w-4 text-accent">{shown && "✓"}</span>
                {label}
              </Link>
            </li>
          );
        })}
      </ul>
    </details>
  );
}

/** `board` is the whole one, so that a filter still offers what it has filtered out. */
export function BoardControls({ board, view }: { board: SiteBoard; view: BoardView }): ReactNode {
  const facets = facetsOf(board);
  const filters = (["reasoner", "organization", "trust"] as const).filter(
    (name) => view[name] || facets[name].length > 1,
  );
  return (
    <div className="flex flex-wrap items-end justify-between gap-3">
      <div className="flex flex-wrap items-end gap-x-3 gap-y-2 max-sm:w-full max-sm:[&>form]:contents">
        <MeasureChoice board={board} view={view} />
        <FilterForm key={boardHref(board, view)} label="Board" keep={{ ...view, cohort: null }}>
          {filters.map((name) => (
            <SelectField
              key={name}
              label={FILTERS[name]}
              name={name}
              defaultValue={view[name]}
              choices={["", ...facets[name]].map((value) => ({ value, label: value || "Any" }))}
            />
          ))}
          {(facets.reasoner.length > 1 || view.group) && (
            <SelectField label="Group by" name="group" defaultValue={view.group} choices={GROUPINGS} />
          )}
          <TextField
            label="Search"
            name="q"
            type="search"
            maxLength={200}
            defaultValue={view.q}
            placeholder="System or model"
            size={14}
          />
        </FilterForm>
        <ParameterFilters
          runs={settingsOn(board)}
          names={boardParameters(rowsOf(board))}
          filter={view.param}
          keep={{ ...view, cohort: null }}
        />
      </div>
      <div className="flex flex-wrap gap-2">
        <ColumnChoice board={board} view={view} />
        {board.cohorts.length > 0 && (
          <form id={COMPARE_FORM} action="/compare" className="flex gap-2">
            {Object.entries(scopeOf(boardFor(board, board.cohorts[0] ?? board))).map(
              ([name, value]) => value && <input key={name} type="hidden" name={name} value={String(value)} />,
            )}
            <button type="submit" className="button">
              <span>
                Compare<span className="max-sm:hidden"> selected</span>
              </span>
            </button>
            {!board.snapshot && (
              <button type="submit" formAction="/experiments" className="button">
                <span>
                  Plot<span className="max-sm:hidden"> selected</span>
                </span>
              </button>
            )}
          </form>
        )}
      </div>
    </div>
  );
}
