import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import { shortened } from "@/lib/site/explorer/ends";
import { excerptOf, limitFor } from "@/lib/site/explorer/excerpt";
import { markerOf } from "@/lib/site/explorer/marker";
import { ExcerptText } from "../excerpt-text";
import { Pane, Remark } from "../panes/pane";
import { api } from "../view";
import { type ExploredTask, valuesOf } from "./explored-task";

const MOST_ITEMS = 300;

/** What memory handed to the reasoner for this question. */
export function Retrieved({ named, ...explored }: ExploredTask & { named: boolean }): ReactNode {
  const { result, diagnosis } = explored.task;
  const given = result?.retrieved ?? [];
  const items =
    typeof given === "string"
      ? [{ id: undefined, text: given, path: "result.retrieved" }].filter(({ text }) => text)
      : given.map((item, at) =>
          typeof item === "string"
            ? { id: undefined, text: item, path: `result.retrieved.${at}` }
            : { ...item, path: `result.retrieved.${at}.text` },
        );
  const shown = items.slice(0, MOST_ITEMS);
  const [marker, limit, values] = [
    markerOf({ diagnosis }),
    limitFor(shown.map(({ text }) => text.length)),
    valuesOf(explored),
  ];
  const chars = items.reduce((sum, { text }) => sum + text.length, 0);
  return (
    <Pane
      title={named ? `Retrieved by ${explored.name}` : "Retrieved for this question"}
      note={items.length > 0 && `${countOf(items.length, "item")}, ${countOf(chars, "character")}`}
    >
      {items.length === 0 && <Remark>Nothing was retrieved.</Remark>}
      <ol>
        {shown.map(({ id, text, path }, at) => (
          <li key={path} className="flex gap-2 border-line/60 border-b px-4 py-1.5">
            {items.length > 1 && (
              <span className="w-4 shrink-0 text-muted text-xs leading-5 tabular-nums">{at + 1}</span>
            )}
            <p className="min-w-0 flex-1">
              {id && <span className="float-right ml-3 text-muted text-xs leading-5">{shortened(id, 24)}</span>}
              <ExcerptText
                excerpt={excerptOf(text, path, marker(text), limit)}
                values={values}
                fold={items.length > 1 ? 400 : 1600}
              />
            </p>
          </li>
        ))}
      </ol>
      {items.length > shown.length && (
        <Remark>
          <a href={api.value(values, "result.retrieved")} className="link">
            Open all {countOf(items.length, "item")}
          </a>
        </Remark>
      )}
    </Pane>
  );
}
