import type { ReactNode } from "react";
import { shortened } from "@/lib/site/explorer/ends";
import type { RetrievedItem } from "@/lib/site/explorer/retrieved";
import { ExcerptText } from "../excerpt-text";
import { Remark } from "../panes/pane";

export function RetrievedItems({ items, values }: { items: readonly RetrievedItem[]; values?: string }): ReactNode {
  if (items.length === 0) return <Remark>Nothing was retrieved.</Remark>;
  return (
    <ol>
      {items.map(({ place, id, excerpt }) => (
        <li key={place} className="flex gap-2 border-line/60 border-b px-4 py-1.5">
          {items.length > 1 && <span className="w-4 shrink-0 text-muted text-xs leading-5 tabular-nums">{place}</span>}
          <p className="min-w-0 flex-1">
            {id && <span className="float-right ml-3 text-muted text-xs leading-5">{shortened(id, 24)}</span>}
            <ExcerptText excerpt={excerpt} values={values} fold={items.length > 1 ? 400 : 1600} />
          </p>
        </li>
      ))}
    </ol>
  );
}
