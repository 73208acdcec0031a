import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";

export const metadata: Metadata = { title: "This link no longer works" };

export default function RevokedPage(): ReactNode {
  return (
    <div className="mx-auto max-w-md py-8">
      <PageHeader title="This link no longer works">
        The run's owner has revoked it, or the run is gone. Ask them for another.
      </PageHeader>
    </div>
  );
}
