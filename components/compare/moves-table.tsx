import clsx from "clsx";
import type { ReactNode } from "react";
import { CAUSES } from "@/components/run/outcome";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { TableCard } from "@/components/ui/table-card";
import { type Change, changeOf, End, type Move } from "@/lib/core/comparison";

type Cell = Pick<Move, "from" | "to">;
type Props = {
  moves: readonly Move[];
  letter: string;
  label?: string;
  hrefOf?: (cell: Cell) => string;
  current?: Partial<Cell>;
};

export const endName = (end: End): string =>
  end === "passed" ? "Passed" : end === "unknown" ? "Failed, cause unknown" : CAUSES[end].name;

export const CHANGE_NAMES: Record<Change, string> = {
  broken: "Broken",
  fixed: "Fixed",
  "still-failing": "Still failing",
  "still-passing": "Still passing",
};

/** Passed first, then the causes in the order in which a fact travels. */
const ORDER = ["passed", ...Object.keys(CAUSES)].map((end) => End.parse(end));

const TONES: Partial<Record<Change, string>> = { fixed: "bg-good-soft text-good", broken: "bg-bad-soft text-bad" };

/** Rows are how tasks ended in the reference, and columns how they end now. */
export function MovesTable({ moves, letter, label = "Where each task went", hrefOf, current }: Props): ReactNode {
  const [froms = [], tos = []] = (["from", "to"] as const).map((side) =>
    ORDER.filter((end) => moves.some((move) => move[side] === end)),
  );
  return (
    <TableCard label={label}>
      <thead>
        <tr>
          <th className="w-40">In A ↓ · in {letter} →</th>
          {tos.map((to) => (
            <th key={to} className={clsx("text-right", tos.length > 1 && "sm:w-40")}>
              {endName(to)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {froms.map((from) => (
          <tr key={from}>
            <th scope="row" className="sm:whitespace-nowrap">
              {endName(from)}
            </th>
            {tos.map((to) => {
              const tasks = moves.find((move) => move.from === from && move.to === to)?.tasks;
              const isCurrent = current?.from === from && current.to === to;
              return (
                <td
                  key={to}
                  className={clsx(
                    "text-right",
                    tasks && from !== to ? ["font-semibold", TONES[changeOf({ from, to })]] : "text-muted",
                  )}
                >
                  {tasks && hrefOf ? (
                    <Link
                      href={hrefOf({ from, to })}
                      scroll={false}
                      aria-label={`${tasks} from ${endName(from)} to ${endName(to)}`}
                      aria-current={isCurrent ? "true" : undefined}
                      className={clsx(
                        "-mx-2 -my-2 block px-2 py-2 underline decoration-current/30 underline-offset-2 hover:decoration-current",
                        isCurrent && "outline-2 outline-accent -outline-offset-2",
                      )}
                    >
                      {formatCount(tasks)}
                    </Link>
                  ) : (
                    formatCount(tasks ?? 0)
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </TableCard>
  );
}
