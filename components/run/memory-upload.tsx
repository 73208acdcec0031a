"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useState } from "react";
import { withQuery } from "@/components/ui/paths";
import { DropZone } from "@/components/upload/drop-zone";
import type { Picked } from "@/components/upload/send";
import { TransferStatus } from "@/components/upload/transfer-status";
import { useTransfer } from "@/components/upload/use-transfer";

/** A store can be large, so it streams through the API and not through a server action. */
export function MemoryUpload({ run, replaces }: { run: string; replaces: boolean }): ReactNode {
  const router = useRouter();
  const transfer = useTransfer();
  const [picked, setPicked] = useState<Picked[]>([]);

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (!(await transfer.start(picked, (filename) => withQuery(`/api/v1/runs/${run}/memory`, { filename })))) return;
    setPicked([]);
    router.refresh();
  }

  return (
    <form aria-label="Add a memory store" onSubmit={submit} className="grid gap-4 p-5">
      <DropZone picked={picked} onPick={setPicked}>
        JSON, a table or lines of text; mem0's history.db; or OpenTelemetry spans.
      </DropZone>
      <TransferStatus transfer={transfer} />
      <button
        type="submit"
        className="button justify-self-start"
        disabled={picked.length === 0 || transfer.sent !== null}
      >
        {replaces ? "Replace the store" : "Add the store"}
      </button>
    </form>
  );
}
