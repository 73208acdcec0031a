"use client";

import type { FormEvent, ReactNode } from "react";
import { TextField } from "@/components/ui/field";
import { useAuth } from "./use-auth";

export function PasswordForm(): ReactNode {
  const [state, send] = useAuth();

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = new FormData(form);
    const passwords = { currentPassword: String(fields.get("current")), newPassword: String(fields.get("new")) };
    if (await send((client) => client.changePassword({ ...passwords, revokeOtherSessions: true }))) form.reset();
  }

  return (
    <form method="post" onSubmit={submit} className="card grid gap-4 p-5 sm:grid-cols-2">
      <TextField label="Current password" name="current" type="password" required autoComplete="current-password" />
      <TextField
        label="New password"
        name="new"
        type="password"
        required
        minLength={8}
        hint="At least 8 characters."
        autoComplete="new-password"
      />
      <button type="submit" disabled={state.pending} className="button justify-self-start">
        Change password
      </button>
      <div role="status" className="col-span-full empty:hidden">
        {state.error && <p className="text-bad">{state.error}</p>}
        {state.done && <p className="text-good">Changed. You are signed out everywhere else.</p>}
      </div>
    </form>
  );
}
