"use client";

import clsx from "clsx";
import { unstable_isUnrecognizedActionError, unstable_rethrow } from "next/navigation";
import { type ReactNode, useActionState, useState, useTransition } from "react";
import type { FormAction, Outcome } from "@/lib/site/http/action";
import { CopyText } from "./copy-text";
import { SignInAgain } from "./sign-in-again";
import { useLeaveWarning } from "./use-leave-warning";

type Props = {
  action: FormAction;
  submit: string;
  tone?: "primary" | "danger";
  /** Sent along with the visible fields. */
  values?: Record<string, string>;
  /** A question to ask first, for what cannot be undone. */
  confirm?: string;
  /** A question to ask before a link leaves the page with something typed and not saved. */
  confirmLeaving?: string;
  /** How each secret that is still valid starts. One that has been revoked is no longer shown. */
  validSecrets?: readonly string[];
  className?: string;
  children?: ReactNode;
};

/** A call that fails must not reach the error page, which would take the place of all that was typed. */
function outcomeOfFailure(error: unknown): Outcome {
  unstable_rethrow(error);
  if (unstable_isUnrecognizedActionError(error))
    return { error: "The site has been updated since this page opened. Copy what you typed, and reload the page." };
  const cause = error instanceof TypeError ? "could not be reached" : "met a fault";
  return { error: `The server ${cause}, so this may not have been saved. What you typed is still here. Try again.` };
}

/** A form that calls a server action and shows how it went. What was typed stays, whatever goes wrong. */
export function ActionForm(props: Props): ReactNode {
  const { action, submit, tone, values = {}, confirm, confirmLeaving, validSecrets, className, children } = props;
  const [outcomeWithoutScript, sendWithoutScript] = useActionState(action, {});
  const [latest, setLatest] = useState<Outcome | null>(null);
  const [edits, setEdits] = useState({ made: 0, saved: 0 });
  const [pending, startTransition] = useTransition();
  const isEdited = edits.made > edits.saved;
  useLeaveWarning(isEdited ? confirmLeaving : undefined);

  const { error, signedOut, done, secret } = latest ?? outcomeWithoutScript;
  const isRevoked = secret && validSecrets && !validSecrets.some((start) => secret.startsWith(start));
  const send = (form: FormData): void =>
    startTransition(async () => {
      const outcome = await action({}, form).catch(outcomeOfFailure);
      setLatest(outcome);
      if (!outcome.error) setEdits(({ made }) => ({ made, saved: edits.made }));
    });
  return (
    <form
      action={sendWithoutScript}
      className={className ?? "flex flex-wrap items-end gap-2"}
      onChange={() => setEdits(({ made, saved }) => ({ made: made + 1, saved }))}
      onSubmit={(event) => {
        event.preventDefault();
        if (!confirm || window.confirm(confirm)) send(new FormData(event.currentTarget));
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
        {error && (
          <p className="literal text-bad">
            {error} {signedOut && <SignInAgain />}
          </p>
        )}
        {done && !isRevoked && (secret || !isEdited) && <p className="text-good">{done}</p>}
        {secret && !isRevoked && <CopyText text={secret} />}
      </div>
    </form>
  );
}
