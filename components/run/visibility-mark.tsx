import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { RunView } from "@/lib/site/queries/run";

type Visibility = Pick<RunView, "publishedAt" | "withdrawnAt" | "takenDownAt" | "supersededById" | "currentId">;

export function VisibilityMark({ run }: { run: Visibility }): ReactNode {
  if (run.takenDownAt) return <Badge tone="bad">hidden by an admin</Badge>;
  if (run.withdrawnAt) return <Badge>withdrawn</Badge>;
  if (run.supersededById) return <Badge>superseded</Badge>;
  if (run.publishedAt && !run.currentId) return <Badge>private until scored</Badge>;
  return run.publishedAt ? <Badge tone="accent">published</Badge> : <Badge>private</Badge>;
}
