import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { countOf, formatCount, formatDate } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import type { BenchmarkKeys } from "@/lib/site/queries/keys";
import { FetchKey } from "./fetch-key";

export function KeyVersions({ benchmark, versions }: BenchmarkKeys): ReactNode {
  return (
    <li className="grid gap-x-6 gap-y-2 px-4 py-3 sm:grid-cols-[10rem_1fr]">
      <h3 className="font-medium">{benchmark.name}</h3>
      <div className="min-w-0 space-y-3">
        {versions.length === 0 && <FetchKey benchmark={benchmark} />}
        {versions.map(({ id, version, hidden, inUse, tasks, excluded, note, createdAt }) => (
          <div key={id} className="space-y-0.5">
            <p className="flex flex-wrap items-center gap-2">
              <span className="font-medium">Version {version}</span>
              {inUse && <Badge tone="good">in use</Badge>}
              {hidden && <Badge tone="warn">hidden</Badge>}
              <span className="text-muted wrap-anywhere">
                {note}, {formatDate(createdAt)}
              </span>
              {version > 1 && (
                <Link href={paths.keyVersion(benchmark.id, version)} className="link">
                  Before and after
                </Link>
              )}
            </p>
            <p className="text-muted">
              {Object.entries(tasks)
                .map(([track, count]) => `${track} ${formatCount(count)}`)
                .join(" · ")}
              {excluded > 0 && ` · ${countOf(excluded, "task")} excluded`}
            </p>
          </div>
        ))}
        {versions.length > 0 && !benchmark.noExport && (
          <a href={`/api/v1/keys/${benchmark.id}/questions`} className="link inline-block">
            Download the questions, without answers
          </a>
        )}
      </div>
    </li>
  );
}
