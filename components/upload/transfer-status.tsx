import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { SignInAgain } from "@/components/ui/sign-in-again";
import { SignedOut } from "./send";
import type { Transfer } from "./use-transfer";

export function TransferStatus({ transfer: { sent, error, stop } }: { transfer: Transfer }): ReactNode {
  if (error) {
    return (
      <div role="alert">
        <Callout tone="bad" title="The upload failed">
          {error.message} {error instanceof SignedOut && <SignInAgain />}
        </Callout>
      </div>
    );
  }
  if (sent === null) return null;
  return (
    <div className="flex items-center gap-3">
      <progress aria-label="Upload" value={sent} className="h-2 flex-1 accent-accent" />
      <span className="w-28 text-muted tabular-nums">
        {sent < 1 ? `Uploading: ${Math.floor(sent * 100)}%` : "Storing"}
      </span>
      <button type="button" className="button" disabled={sent === 1} onClick={stop}>
        Stop
      </button>
    </div>
  );
}
