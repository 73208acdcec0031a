import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { LinkGithubButton, SignOutButton } from "@/components/account/auth-buttons";
import { GithubError } from "@/components/account/github-error";
import { PasswordForm } from "@/components/account/password-form";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { TextField } from "@/components/ui/field";
import { formatDate } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { githubApp, LONGEST_TOKEN_NAME } from "@/lib/site/auth/auth";
import { tokensOf } from "@/lib/site/auth/tokens";
import { type PageProps, signedIn, viewState } from "@/lib/site/http/page";
import { storageView } from "@/lib/site/queries/storage";
import { ownAccount } from "@/lib/site/queries/users";
import { createTokenAction, revokeTokenAction } from "./actions";

export const metadata: Metadata = { title: "Account" };

const State = z.object({ error: z.string().optional() });

export default async function AccountPage({ searchParams }: PageProps): Promise<ReactNode> {
  const viewer = await signedIn("/account");
  const [account, tokens] = await Promise.all([ownAccount(viewer), tokensOf(viewer.user.id)]);
  const actions = (
    <>
      <Link href="/runs?mine=true" className="button">
        My runs
      </Link>
      <SignOutButton />
    </>
  );
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <PageHeader title={account.name} actions={actions}>
        <span className="wrap-anywhere">{account.email}</span> {account.role === "admin" && <Badge>admin</Badge>} · Your
        runs take up {(await storageView(account.id)).usage}
      </PageHeader>
      <GithubError code={viewState(State, await searchParams).error} />
      <Section
        title="API tokens"
        description={
          <>
            A token acts as you, for <code>memboard submit</code> and{" "}
            <Link href="/api" className="link">
              the API
            </Link>
            .
          </>
        }
      >
        <div className="card divide-y">
          <ActionForm
            action={createTokenAction}
            submit="Create token"
            validSecrets={tokens.map(({ start }) => start ?? "")}
            tone="primary"
            className="flex flex-wrap items-end gap-2 p-4"
          >
            <TextField
              label="Token name"
              name="name"
              required
              maxLength={LONGEST_TOKEN_NAME}
              placeholder="Nightly CI"
            />
          </ActionForm>
          {tokens.map(({ id, name, start, createdAt, lastRequest }) => (
            <div key={id} className="flex items-center justify-between gap-4 px-4 py-3">
              <div className="min-w-0">
                <p className="font-medium wrap-anywhere">{name}</p>
                <p className="text-muted">
                  <code>{start}…</code> · created {formatDate(createdAt)} ·{" "}
                  {lastRequest ? `last used ${formatDate(lastRequest)}` : "never used"}
                </p>
              </div>
              <ActionForm
                action={revokeTokenAction}
                values={{ token: id }}
                submit="Revoke"
                tone="danger"
                confirm="Revoke this token? Whatever uses it stops working."
              />
            </div>
          ))}
        </div>
      </Section>
      {account.hasPassword && (
        <Section title="Password">
          <PasswordForm />
        </Section>
      )}
      {githubApp() && (
        <Section title="GitHub" actions={!account.hasGithub && <LinkGithubButton />}>
          <p className="text-muted">
            {account.hasGithub ? "You can sign in with GitHub." : "Link your GitHub user, to sign in with it."}
          </p>
        </Section>
      )}
    </div>
  );
}
