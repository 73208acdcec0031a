import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import { retrievedOf } from "@/lib/site/explorer/retrieved";
import { Pane, Remark } from "../panes/pane";
import { api } from "../view";
import { type ExploredTask, valuesOf } from "./explored-task";
import { RetrievedItems } from "./retrieved-items";

/** What memory handed to the reasoner for this question. */
export function Retrieved({ named, ...explored }: ExploredTask & { named: boolean }): ReactNode {
  const { items, total, chars } = retrievedOf(explored.task);
  const values = valuesOf(explored);
  return (
    <Pane
      title={named ? `Retrieved by ${explored.name}` : "Retrieved for this question"}
      note={total > 0 && `${countOf(total, "item")}, ${countOf(chars, "character")}`}
    >
      <RetrievedItems items={items} values={values} />
      {total > items.length && (
        <Remark>
          <a href={api.value(values, "result.retrieved")} className="link">
            Open all {countOf(total, "item")}
          </a>
        </Remark>
      )}
    </Pane>
  );
}
