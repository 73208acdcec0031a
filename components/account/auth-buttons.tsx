"use client";

import type { ReactNode } from "react";
import { useAuth } from "./use-auth";

type ButtonProps = { label: string; state: { pending?: boolean; error?: string }; onClick: () => void };

function AuthButton({ label, state, onClick }: ButtonProps): ReactNode {
  return (
    <div className="grid gap-2">
      <button type="button" className="button" disabled={state.pending} onClick={onClick}>
        {label}
      </button>
      <p role="alert" className="text-bad empty:hidden">
        {state.error}
      </p>
    </div>
  );
}

export function SignOutButton(): ReactNode {
  const [state, send] = useAuth("/");
  return <AuthButton label="Sign out" state={state} onClick={() => send((client) => client.signOut())} />;
}

export function GithubButton({ next, invitation }: { next: string; invitation?: string }): ReactNode {
  const [state, send] = useAuth();
  const request = { provider: "github", callbackURL: next, additionalData: { invitation } };
  const onClick = (): unknown => send(({ signIn }) => signIn.social(request));
  return <AuthButton label="Continue with GitHub" state={state} onClick={onClick} />;
}

export function LinkGithubButton(): ReactNode {
  const [state, send] = useAuth();
  const request = { provider: "github", callbackURL: "/account", errorCallbackURL: "/account" };
  return <AuthButton label="Link GitHub" state={state} onClick={() => send((client) => client.linkSocial(request))} />;
}
