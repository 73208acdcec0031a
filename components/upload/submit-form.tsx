"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useState, useTransition } from "react";
import { CheckField } from "@/components/ui/field";
import { paths, withQuery } from "@/components/ui/paths";
import { DropZone } from "./drop-zone";
import type { Picked } from "./send";
import { TransferStatus } from "./transfer-status";
import { useTransfer } from "./use-transfer";

/** `children` are the declared fields. */
export function SubmitForm({ limit, children }: { limit: string; children: ReactNode }): ReactNode {
  const router = useRouter();
  const transfer = useTransfer();
  const [picked, setPicked] = useState<Picked[]>([]);
  const [leaving, startLeaving] = useTransition();

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const fields = Object.fromEntries(
      Array.from(new FormData(event.currentTarget), ([name, value]) => [name, String(value)]),
    );
    const reply = await transfer.start(picked, (filename) => withQuery("/api/v1/runs", { ...fields, filename }));
    if (reply) startLeaving(() => router.push(paths.run(String(reply.id))));
  }

  return (
    <form onSubmit={submit} className="min-w-0 space-y-4">
      <DropZone picked={picked} onPick={setPicked}>
        As your harness wrote it, up to {limit}. The format is recognised from the content.
      </DropZone>
      <div className="card space-y-4 p-5">
        <p className="text-muted">All of these are optional, and you can correct them later.</p>
        {children}
        <hr />
        <CheckField
          label="Publish when scored"
          name="publish"
          hint="Anyone can then read its answers, conversations and memory. Otherwise it stays private."
        />
        <TransferStatus transfer={transfer} />
        <button
          type="submit"
          className="button button-primary"
          disabled={!picked.length || transfer.sent !== null || leaving}
        >
          Upload and score
        </button>
      </div>
    </form>
  );
}
