"use client";

import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";

export default function PageError({ error }: { error: Error & { digest?: string } }): ReactNode {
  return (
    <>
      <PageHeader title="This page failed" />
      <EmptyState
        title="The server could not show it"
        actions={
          <button type="button" className="button" onClick={() => location.reload()}>
            Try again
          </button>
        }
      >
        Nothing that you uploaded is lost. If it fails again, tell the site's admin
        {error.digest ? `, who will find ${error.digest} in its log.` : "."}
      </EmptyState>
    </>
  );
}
