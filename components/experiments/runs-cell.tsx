import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { SyntheticMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { type Setting, seedOf } from "@/lib/core/experiments";
import type { Experiment } from "@/lib/site/queries/experiment";

type Props = { setting: Setting; experiment: Experiment; marksSynthetic: boolean };

/** A link to each of a setting's runs. */
export function RunsCell({ setting, experiment, marksSynthetic }: Props): ReactNode {
  const { contender } = setting.rows[0];
  return (
    <div className="flex w-max max-w-56 flex-wrap items-center gap-x-2.5 wrap-anywhere">
      {setting.rows.map((row) => (
        <Link
          key={row.contender.run}
          href={paths.run(row.contender.run)}
          aria-label={seedOf(row) === null ? `Report of ${row.name}` : undefined}
          className="link"
        >
          {seedOf(row) === null ? "Report" : `seed ${seedOf(row)}`}
        </Link>
      ))}
      {marksSynthetic && contender.synthetic && <SyntheticMark />}
      {contender.baseline && <Badge>baseline</Badge>}
      {setting.rows.some((row) => experiment.unpublished.has(row.contender.run)) && (
        <Badge tone="accent">private</Badge>
      )}
    </div>
  );
}
