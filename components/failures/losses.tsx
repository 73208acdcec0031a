import type { ReactNode } from "react";
import { capital } from "@/components/explorer/wording";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths, type Query } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import type { Loss } from "@/lib/local/pack";
import type { Noun } from "@/lib/site/explorer/noun";

type Props = { run: string; noun: Noun; losses: readonly Loss[]; pinned: Query };

export function Losses({ run, noun, losses, pinned }: Props): ReactNode {
  return (
    <TableCard label={`${capital(noun)}s that lost facts`}>
      <thead>
        <tr>
          <th>{capital(noun)}</th>
          <th>Such as</th>
          <th className="text-right">Facts lost</th>
          <th className="text-right">Tasks failed</th>
        </tr>
      </thead>
      <tbody>
        {losses.map(({ episode, trial, step, facts, failed, example }) => (
          <tr key={`${trial} ${step} ${episode}`}>
            <th scope="row" className="min-w-40 wrap-anywhere">
              <Link href={paths.episode(run, episode, { ...pinned, step, trial: trial || undefined })} className="link">
                {episode}, {noun} {step}
                {trial > 0 && `, trial ${trial}`}
              </Link>
            </th>
            <td className="min-w-32">
              <span className="line-clamp-1 wrap-anywhere">{example}</span>
            </td>
            <td className="text-right">{formatCount(facts)}</td>
            <td className="text-right">{formatCount(failed)}</td>
          </tr>
        ))}
      </tbody>
    </TableCard>
  );
}
