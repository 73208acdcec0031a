import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";

export function NoRuns(): ReactNode {
  const action = (
    <Link href="/submit" className="button button-primary">
      Submit a run
    </Link>
  );
  return (
    <EmptyState title="No run has been published here yet" actions={action}>
      Upload your harness's output as it is. The server scores it, and it appears here once you publish.
    </EmptyState>
  );
}
