"use client";

import type { FormEvent, ReactNode } from "react";
import { TextField } from "@/components/ui/field";
import { INVITATION_HEADER } from "@/lib/site/auth/headers";
import { useAuth } from "./use-auth";

type Props = { next: string } & ({ purpose: "sign-in" } | { purpose: "join"; invitation: string });

export function CredentialsForm(props: Props): ReactNode {
  const [state, send] = useAuth(props.next);
  const joining = props.purpose === "join";

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const credentials = { email: String(form.get("email")), password: String(form.get("password")) };
    await send(({ signIn, signUp }) =>
      joining
        ? signUp.email(
            { ...credentials, name: String(form.get("name")) },
            { headers: { [INVITATION_HEADER]: props.invitation } },
          )
        : signIn.email(credentials),
    );
  }

  return (
    <form method="post" onSubmit={submit} className="card grid gap-4 p-5">
      {joining && (
        <TextField
          label="Name"
          name="name"
          required
          autoComplete="name"
          hint="Shown beside the runs that you publish."
        />
      )}
      <TextField label="Email" name="email" type="email" required autoComplete="email" />
      <TextField
        label="Password"
        name="password"
        type="password"
        required
        minLength={joining ? 8 : undefined}
        hint={joining && "At least 8 characters."}
        autoComplete={joining ? "new-password" : "current-password"}
      />
      <p role="alert" className="text-bad empty:hidden">
        {state.error}
      </p>
      <button type="submit" disabled={state.pending} className="button button-primary">
        {joining ? "Create account" : "Sign in"}
      </button>
    </form>
  );
}
