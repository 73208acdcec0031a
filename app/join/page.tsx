import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { CredentialsForm } from "@/components/account/credentials-form";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { invitedRole } from "@/lib/auth/invitations";
import { type PageProps, viewState } from "@/lib/http/page";

export const metadata: Metadata = { title: "Create an account", referrer: "same-origin" };

const State = z.object({ token: z.string().default("") });

export default async function JoinPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { token } = viewState(State, await searchParams);
  const role = await invitedRole(token);
  return (
    <div className="mx-auto max-w-sm space-y-5 py-8">
      <PageHeader title="Create an account">
        {role === "admin" && "This link works once, and makes you an admin of this site."}
      </PageHeader>
      {role ? (
        <CredentialsForm purpose="join" invitation={token} next={role === "admin" ? "/admin/keys" : "/submit"} />
      ) : (
        <EmptyState title="This invitation is used or has expired">
          Ask an admin for another. A site with no admin prints a new link each time that it starts.
        </EmptyState>
      )}
    </div>
  );
}
