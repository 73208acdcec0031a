import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { FilterForm } from "@/components/ui/filter-form";
import { Link } from "@/components/ui/link";
import { facetsOf, rowsOf } from "@/lib/core/boards";
import type { SiteBoard } from "@/lib/site/queries/board";
import { type BoardView, boardHref } from "./address";
import { COMPARE_FORM } from "./cohort-table";
import { columnsOf, isLocked } from "./columns";

const FILTERS = { reasoner: "Reasoner", organization: "Organisation", trust: "Trust" } as const;

function ColumnChoice({ board, view }: { board: SiteBoard; view: BoardView }): ReactNode {
  const columns = columnsOf(board, rowsOf(board)).filter((column) => !isLocked(column));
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
  const rows = rowsOf(board).length;
  const choices = (items: readonly { id: string; name: string }[]): { value: string; label: string }[] =>
    items.map(({ id, name }) => ({ value: id, label: name }));
  const filters = (["reasoner", "organization", "trust"] as const).filter(
    (name) => view[name] || facets[name].length > 1,
  );
  return (
    <div className="flex flex-wrap items-end justify-between gap-3">
      <FilterForm key={boardHref(board, view)} label="Board" keep={{ ...view, cohort: null }}>
        {board.metrics.length > 1 && (
          <SelectField label="Rank by" name="metric" defaultValue={board.metric.id} choices={choices(board.metrics)} />
        )}
        {(board.abilities.length > 1 || board.ability) && (
          <SelectField
            label="Ability"
            name="ability"
            defaultValue={board.ability}
            choices={[{ value: "", label: "All" }, ...choices(board.abilities)]}
          />
        )}
        {filters.map((name) => (
          <SelectField
            key={name}
            label={FILTERS[name]}
            name={name}
            defaultValue={view[name]}
            choices={["", ...facets[name]].map((value) => ({ value, label: value || "Any" }))}
          />
        ))}
        <TextField
          label="Search"
          name="q"
          type="search"
          maxLength={200}
          defaultValue={view.q}
          placeholder="System or model"
        />
      </FilterForm>
      <div className="flex gap-2">
        <ColumnChoice board={board} view={view} />
        {rows > 1 && (
          <form id={COMPARE_FORM} action="/compare">
            <input type="hidden" name="track" value={board.track.id} />
            <input type="hidden" name="metric" value={board.metric.id} />
            <button type="submit" className="button">
              Compare<span className="max-sm:hidden">selected</span>
            </button>
          </form>
        )}
      </div>
    </div>
  );
}
