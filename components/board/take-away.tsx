import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { CopyText } from "@/components/ui/copy-text";
import { paths, type Query, withQuery } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { BoardQuery, type Measure, rowsOf } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import { groupBy } from "@/lib/core/stats/group-by";
import type { SiteBoard } from "@/lib/site/queries/board";
import { siteUrl } from "@/lib/site/store/environment";
import { openPermanentLink } from "./actions";
import { type BoardView, boardApiPath } from "./address";

const FORMATS = { csv: "CSV", json: "JSON", md: "Markdown", tex: "LaTeX" };

/** A line for a README: the run's score and rank as an image that follows the board. */
function badgeMarkdown(board: Pick<Measure, "benchmark" | "track">, run: string, scope: Query): string {
  const image = withQuery(boardApiPath(board, "badge.svg"), { run, ...scope });
  return `[![Memboard](${siteUrl()}${image})](${siteUrl()}${paths.board(board.benchmark.id, board.track.id, scope)})`;
}

const publicByOwner = memoized((board: SiteBoard) =>
  groupBy(
    rowsOf(board).filter(({ contender }) => contender.isPublic),
    ({ contender }) => contender.ownerId,
  ),
);

type Props = { board: SiteBoard; view: BoardView; viewerId?: string };

export function TakeAway({ board, view, viewerId }: Props): ReactNode {
  // A metric that the board does not have is ignored by the page, but refused by the API.
  const scope = { metric: view.metric === board.metric.id && view.metric, ability: board.ability, at: view.at };
  const query = { ...BoardQuery.parse(view), ...scope, hide: view.hide };
  const listed = publicByOwner(board);
  const own = listed.get(viewerId ?? "")?.filter(({ figure }) => figure) ?? [];
  const state = Object.entries({ ...view, benchmark: board.benchmark.id, track: board.track.id });
  return (
    <Section title="Take it away" description="Exports hold the rows and columns that you have chosen above.">
      <div className="flex flex-wrap items-start gap-2">
        {Object.entries(FORMATS).map(([format, name]) => (
          <a key={format} href={withQuery(boardApiPath(board, "export"), { ...query, format })} className="button">
            {name}
          </a>
        ))}
        {!board.snapshot && listed.size > 0 && (
          <ActionForm
            action={openPermanentLink}
            submit="Permanent link"
            values={Object.fromEntries(state.map(([name, value]) => [name, String(value)]))}
          />
        )}
      </div>
      {own.length > 0 && (
        <details className="max-w-4xl">
          <summary className="font-medium">README badges for your runs</summary>
          {own.map(({ contender, name }) => (
            <div key={contender.run} className="mt-2 space-y-1">
              <p className="text-muted wrap-anywhere">{name}</p>
              <CopyText text={badgeMarkdown(board, contender.run, scope)} />
            </div>
          ))}
        </details>
      )}
    </Section>
  );
}
