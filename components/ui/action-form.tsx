"use client";

import clsx from "clsx";
import { type ReactNode, startTransition, useActionState } from "react";
import type { FormAction } from "@/lib/site/http/action";
import { CopyText } from "./copy-text";

type Props = {
  action: FormAction;
  submit: string;
  tone?: "primary" | "danger";
  /** Sent along with the visible fields. */
  values?: Record<string, string>;
  /** A question to ask first, for what cannot be undone. */
  confirm?: string;
  className?: string;
  children?: ReactNode;
};

/** A form that calls a server action and shows how it went. What was typed stays, in case it must be corrected. */
export function ActionForm({ action, submit, tone, values = {}, confirm, className, children }: Props): ReactNode {
  const [outcome, send, pending] = useActionState(action, {});
  return (
    <form
      action={send}
      className={className ?? "flex flex-wrap items-end gap-2"}
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        if (!confirm || window.confirm(confirm)) startTransition(() => send(form));
      }}
    >
      {Object.entries(values).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {children}
      <button
        type="submit"
        disabled={pending}
        className={clsx("button col-span-full justify-self-start", {
          "button-primary": tone === "primary",
          "button-danger": tone === "danger",
        })}
      >
        {submit}
      </button>
      <div role="status" className="col-span-full min-w-0 basis-full space-y-2 empty:hidden">
        {outcome.error && <p className="literal text-bad">{outcome.error}</p>}
        {outcome.done && <p className="text-good">{outcome.done}</p>}
        {outcome.secret && <CopyText text={outcome.secret} />}
      </div>
    </form>
  );
}
