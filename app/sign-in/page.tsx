import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { GithubButton } from "@/components/account/auth-buttons";
import { CredentialsForm } from "@/components/account/credentials-form";
import { GithubError } from "@/components/account/github-error";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { githubApp } from "@/lib/site/auth/auth";
import { openRegistration } from "@/lib/site/auth/registration";
import { currentViewer, type PageProps, viewState } from "@/lib/site/http/page";

export const metadata: Metadata = { title: "Sign in" };

/** Only a path of this site, so that a link cannot send someone elsewhere after they sign in. */
const State = z.object({
  next: z
    .string()
    .regex(/^\/(?![/\\])[\x21-\x7e]*$/)
    .default("/"),
  error: z.string().optional(),
});

export default async function SignInPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { next, error } = viewState(State, await searchParams);
  if ((await currentViewer()).user) redirect(next);
  return (
    <div className="mx-auto max-w-sm space-y-5 py-8">
      <PageHeader title="Sign in">
        You need an account only to upload. Boards and published runs are open to all.
      </PageHeader>
      <GithubError code={error} />
      <CredentialsForm purpose="sign-in" next={next} />
      {githubApp() && <GithubButton next={next} />}
      {(await openRegistration.get()) ? (
        <p className="text-muted">
          New here?{" "}
          <Link href="/join" className="link">
            Create an account
          </Link>
          .
        </p>
      ) : (
        <p className="text-muted">
          No account? Ask an admin for an invitation. On a new site, open the link that it printed when it started.
        </p>
      )}
      <p className="text-muted">Lost your password? Whoever runs this site can set a new one.</p>
    </div>
  );
}
