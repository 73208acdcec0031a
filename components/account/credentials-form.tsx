"use client";

import { createAuthClient } from "better-auth/client";
import { type FormEvent, type ReactNode, useState } from "react";
import { TextField } from "@/components/ui/field";
import { INVITATION_HEADER } from "@/lib/auth/headers";

type Props = { next: string } & ({ purpose: "sign-in" } | { purpose: "join"; invitation: string });

export function CredentialsForm(props: Props): ReactNode {
  const [state, setState] = useState<{ pending?: boolean; error?: string }>({});
  const joining = props.purpose === "join";

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const credentials = { email: String(form.get("email")), password: String(form.get("password")) };
    setState({ pending: true });
    const { signIn, signUp } = createAuthClient();
    const attempt = joining
      ? signUp.email(
          { ...credentials, name: String(form.get("name")) },
          { headers: { [INVITATION_HEADER]: props.invitation } },
        )
      : signIn.email(credentials);
    const { error } = await attempt.catch(() => ({ error: { message: "The server could not be reached." } }));
    if (error) setState({ error: error.message ?? "That did not work. Try again in a moment." });
    else location.assign(props.next);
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
