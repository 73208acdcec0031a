import type { ReactNode } from "react";
import { formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { TableCard } from "@/components/ui/table-card";
import { trackName } from "@/lib/core/benchmarks";
import type { KeyChange } from "@/lib/site/queries/key-change";

const MOST_SHOWN = 1000;

export function Errata({ benchmark, errata }: Pick<KeyChange, "benchmark" | "errata">): ReactNode {
  if (!errata?.length) return null;
  const cut = errata.length > MOST_SHOWN ? ` These are the first ${formatCount(MOST_SHOWN)}.` : "";
  return (
    <Section title="Excluded tasks" description={`They count neither for nor against any run.${cut}`}>
      <TableCard label="Excluded tasks">
        <thead>
          <tr>
            <th>Task</th>
            <th>Track</th>
            <th>Reason</th>
          </tr>
        </thead>
        <tbody>
          {errata.slice(0, MOST_SHOWN).map(({ track, task, reason }) => (
            <tr key={`${track} ${task}`}>
              <th scope="row" className="min-w-28 wrap-anywhere">
                {task}
              </th>
              <td>{trackName(benchmark, track)}</td>
              <td className="min-w-32 wrap-anywhere">{reason}</td>
            </tr>
          ))}
        </tbody>
      </TableCard>
    </Section>
  );
}
