import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Absent } from "@/components/ui/marks";
import { Section } from "@/components/ui/section";
import { TableCard } from "@/components/ui/table-card";
import { type Benchmark, trackName } from "@/lib/core/benchmarks";
import type { ClaimReport } from "@/lib/core/bundle";

const OUTCOMES = {
  agrees: <Badge tone="good">✓ agrees</Badge>,
  differs: <Badge tone="bad">✗ differs</Badge>,
  unchecked: <Badge>not checked</Badge>,
};

/** In the upload's own scale, to four decimals, so that a small difference shows. */
export function Claims({ claims, benchmark }: { claims: readonly ClaimReport[]; benchmark: Benchmark }): ReactNode {
  if (claims.length === 0) return null;
  const differingFirst = claims.toSorted((a, b) => Number(b.outcome === "differs") - Number(a.outcome === "differs"));
  return (
    <Section
      title="Claimed and recomputed"
      description="Figures that the upload states about itself, each checked under its own rule. Boards show only the server's."
    >
      <TableCard label="Claims">
        <thead>
          <tr>
            <th>Figure</th>
            <th className="text-right">Claimed</th>
            <th className="text-right">Recomputed</th>
            <th className="w-1/2 min-w-64">Outcome</th>
          </tr>
        </thead>
        <tbody>
          {Array.from(
            differingFirst.entries(),
            ([position, { track, metric, scope, claimed, recomputed, outcome, note }]) => (
              <tr key={position}>
                <th scope="row" className="whitespace-nowrap">
                  {benchmark.metrics.find(({ id }) => id === metric)?.name ?? metric}{" "}
                  <span className="font-normal text-muted">
                    {[track && trackName(benchmark, track), scope].filter(Boolean).join(", ")}
                  </span>
                </th>
                <td className="text-right">{claimed.toFixed(4)}</td>
                <td className="text-right">{recomputed?.toFixed(4) ?? <Absent reason="no such figure" />}</td>
                <td>
                  {OUTCOMES[outcome]} <span className="text-muted">{note}</span>
                </td>
              </tr>
            ),
          )}
        </tbody>
      </TableCard>
    </Section>
  );
}
