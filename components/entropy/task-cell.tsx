import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { paths, type Query } from "@/components/ui/paths";
import type { TaskRow } from "@/lib/local/pack";

/** A row's heading: the question as a link to its task, over the task's id. */
export function TaskCell({ run, pinned, row }: { run: string; pinned: Query; row: TaskRow }): ReactNode {
  const { id, track, trial, question } = row;
  return (
    <th scope="row" className="min-w-52 font-normal wrap-anywhere">
      <Link href={paths.task(run, id, { ...pinned, track, trial: trial || undefined })} className="link">
        {question || id}
      </Link>
      <p className="text-muted text-xs">
        {id}
        {trial > 0 && `, trial ${trial}`}
      </p>
    </th>
  );
}
