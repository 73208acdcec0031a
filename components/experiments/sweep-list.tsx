import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount, formatDate } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent, SyntheticMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import type { Sweep } from "@/lib/site/queries/sweeps";

export function SweepList({ sweeps }: { sweeps: readonly Sweep[] }): ReactNode {
  if (sweeps.length === 0) {
    return (
      <EmptyState title="No system has been run under several settings yet">
        Upload runs with parameters, such as <code>--param budget=2000</code>, or choose any runs from the list.
      </EmptyState>
    );
  }
  return (
    <TableCard label="Sweeps">
      <thead>
        <tr>
          <th>System</th>
          <th>What varies</th>
          <th className="text-right">Runs</th>
          <th className="max-sm:hidden">Benchmark</th>
          <th className="max-sm:hidden">Uploaded by</th>
          <th className="text-right max-sm:hidden">Newest run</th>
        </tr>
      </thead>
      <tbody>
        {sweeps.map(({ run, system, synthetic, varied, runs, benchmark, owner, createdAt }) => (
          <tr key={run}>
            <th scope="row" className="min-w-40">
              <Link href={paths.experiments({ system: run })} className="link wrap-anywhere">
                {system}
              </Link>{" "}
              {synthetic && <SyntheticMark />}
            </th>
            <td className="min-w-32 wrap-anywhere">{varied.join(", ")}</td>
            <td className="text-right">{formatCount(runs)}</td>
            <td className="whitespace-nowrap max-sm:hidden">{benchmark ?? <Absent reason="no known benchmark" />}</td>
            <td className="min-w-28 wrap-anywhere max-sm:hidden">{owner}</td>
            <td className="whitespace-nowrap text-right text-muted max-sm:hidden">{formatDate(createdAt)}</td>
          </tr>
        ))}
      </tbody>
    </TableCard>
  );
}
