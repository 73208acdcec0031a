import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { isPublic, type Marks, visibilityOf } from "@/lib/site/publication";

export function VisibilityMark({ run }: { run: Marks }): ReactNode {
  const visibility = visibilityOf(run);
  if (visibility === "hidden") return <Badge tone="bad">hidden by an admin</Badge>;
  if (visibility !== "published") return <Badge>{visibility}</Badge>;
  return isPublic(run) ? <Badge tone="accent">published</Badge> : <Badge>private until scored</Badge>;
}
