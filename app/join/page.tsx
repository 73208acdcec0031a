import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { GithubButton } from "@/components/account/auth-buttons";
import { CredentialsForm } from "@/components/account/credentials-form";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { githubApp } from "@/lib/site/auth/auth";
import { invitedRole } from "@/lib/site/auth/invitations";
import { openRegistration } from "@/lib/site/auth/registration";
import { type PageProps, viewState } from "@/lib/site/http/page";

export const metadata: Metadata = { title: "Create an account" };

const State = z.object({ token: z.string().default("") });

export default async function JoinPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { token } = viewState(State, await searchParams);
  const role = await invitedRole(token);
  const next = role === "admin" ? "/admin/keys" : "/submit";
  return (
    <div className="mx-auto max-w-sm space-y-5 py-8">
      <PageHeader title="Create an account">
        {role === "admin" && "This link works once, and makes you an admin of this site."}
      </PageHeader>
      {role || (await openRegistration.get()) ? (
        <>
          <CredentialsForm purpose="join" invitation={token} next={next} />
          {githubApp() && <GithubButton next={next} invitation={token} />}
        </>
      ) : (
        <EmptyState title={token ? "This invitation is used or has expired" : "An account needs an invitation"}>
          Ask an admin for a link. A site with no admin prints a new link each time that it starts.
        </EmptyState>
      )}
    </div>
  );
}
