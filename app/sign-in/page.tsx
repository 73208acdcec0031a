import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { CredentialsForm } from "@/components/account/credentials-form";
import { PageHeader } from "@/components/ui/page-header";
import { currentViewer, type PageProps, viewState } from "@/lib/http/page";

export const metadata: Metadata = { title: "Sign in" };

/** Only a path of this site, so that a link cannot send someone elsewhere after they sign in. */
const State = z.object({
  next: z
    .string()
    .regex(/^\/(?![/\\])[\x21-\x7e]*$/)
    .default("/"),
});

export default async function SignInPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { next } = viewState(State, await searchParams);
  if ((await currentViewer()).user) redirect(next);
  return (
    <div className="mx-auto max-w-sm space-y-5 py-8">
      <PageHeader title="Sign in">
        You need an account only to upload. Boards and published runs are open to all.
      </PageHeader>
      <CredentialsForm purpose="sign-in" next={next} />
      <p className="text-muted">
        No account? Ask an admin for an invitation. On a new site, open the link that it printed when it started.
      </p>
    </div>
  );
}
