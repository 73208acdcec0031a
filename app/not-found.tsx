// Every page carries this one in case it is needed. As a client component, it travels as a name and not as markup.
"use client";

import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";

export default function NotFound(): ReactNode {
  return (
    <>
      <PageHeader title="Not found" />
      <EmptyState
        title="There is nothing at this address"
        actions={
          <Link href="/boards" className="button">
            See the boards
          </Link>
        }
      >
        It may have been deleted. If it is a private run, only its owner can open it, once signed in.
      </EmptyState>
    </>
  );
}
