import type { ReactNode } from "react";
import { FigureCard } from "@/components/entropy/figure-card";
import { NUMBER, PERCENT } from "@/components/entropy/nats";
import { countOf, formatCount, formatInterval, formatValue, formatWithUnit } from "@/components/ui/format";
import { Absent, TrustMark } from "@/components/ui/marks";
import { TableCard } from "@/components/ui/table-card";
import { Term } from "@/components/ui/term";
import type { Agreement } from "@/lib/core/scoring/judge/agreement";
import type { Verdicts } from "@/lib/site/queries/judge-verdicts";

const KAPPA = "Cohen's κ: agreement beyond what chance would give. 1 is perfect, and 0 is none.";

function Counts({ both, onlyUpload, onlyServer, neither }: Agreement): ReactNode {
  const cell = (count: number, differ: boolean): ReactNode => (
    <td className={differ ? "text-right font-semibold" : "text-right text-muted"}>{formatCount(count)}</td>
  );
  return (
    <TableCard label="Verdicts of both judges">
      <thead>
        <tr>
          <th>Answers</th>
          <th className="text-right">Server: right</th>
          <th className="text-right">Server: wrong</th>
        </tr>
      </thead>
      <tbody className="whitespace-nowrap">
        <tr>
          <th scope="row">Upload: right</th>
          {cell(both, false)}
          {cell(onlyUpload, true)}
        </tr>
        <tr>
          <th scope="row">Upload: wrong</th>
          {cell(onlyServer, true)}
          {cell(neither, false)}
        </tr>
      </tbody>
    </TableCard>
  );
}

export function AgreementCards({
  verdicts,
  uploadJudge,
}: {
  verdicts: Verdicts;
  uploadJudge: string | null;
}): ReactNode {
  const { figure, judge, agreement } = verdicts;
  return (
    <div className="grid gap-4 lg:grid-cols-3">
      <dl className="grid gap-4 sm:grid-cols-2 lg:col-span-2">
        <FigureCard
          label={
            <span className="flex items-center gap-2">
              Server's judge <TrustMark trust={figure.trust} />
            </span>
          }
          value={formatWithUnit(figure.value, PERCENT)}
          detail={formatInterval(figure, PERCENT)}
        >
          <span className="text-ink wrap-anywhere">{judge.model}</span> with prompt {judge.prompt}, over{" "}
          {countOf(figure.n, "task")}.
        </FigureCard>
        <FigureCard
          label="Agreement with the upload"
          value={agreement ? formatWithUnit(agreement.share.value, PERCENT) : <Absent />}
          detail={agreement && formatInterval(agreement.share, PERCENT)}
        >
          {agreement ? (
            <>
              With <span className="text-ink wrap-anywhere">{uploadJudge ?? "an unnamed judge"}</span>, on{" "}
              {countOf(agreement.share.n, "answer")}.{" "}
              {agreement.kappa !== null && <Term meaning={KAPPA}>κ = {formatValue(agreement.kappa, NUMBER)}</Term>}
            </>
          ) : (
            "The upload has no verdicts on these answers."
          )}
        </FigureCard>
      </dl>
      {agreement && <Counts {...agreement} />}
    </div>
  );
}
