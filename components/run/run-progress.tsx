"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { formatCount } from "@/components/ui/format";
import type { RunReply } from "@/lib/site/api/runs";
import { isPending } from "@/lib/site/pending";

type State = Pick<RunReply, "status" | "recordsRead">;

const FIRST_WAIT_MS = 150;
const LONGEST_WAIT_MS = 2000;

/** Follows a run that is queued or being scored, and reloads the page's content when it is done. */
export function RunProgress({ id, again, ...initial }: State & { id: string; again: boolean }): ReactNode {
  const router = useRouter();
  const [{ status, recordsRead }, setState] = useState<State>(initial);

  useEffect(() => {
    const stopped = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    const look = async (wait: number): Promise<void> => {
      const reply = await fetch(`/api/v1/runs/${id}`, { signal: stopped.signal }).catch(() => null);
      const run: State | null = reply?.ok ? await reply.json().catch(() => null) : null;
      if (stopped.signal.aborted) return;
      if (run && isPending(run.status)) setState(run);
      else if (run || reply?.status === 404) router.refresh();
      timer = setTimeout(() => look(Math.min(LONGEST_WAIT_MS, wait * 1.2)), wait);
    };
    timer = setTimeout(() => look(FIRST_WAIT_MS), FIRST_WAIT_MS);
    return () => {
      stopped.abort();
      clearTimeout(timer);
    };
  }, [id, router]);

  const read = recordsRead ? `: ${formatCount(recordsRead)} records read` : "";
  return (
    <div role="status" className="card flex items-center gap-3 px-4 py-3">
      <span
        aria-hidden="true"
        className="size-4 shrink-0 rounded-full border-2 border-accent border-r-transparent motion-safe:animate-spin"
      />
      <div>
        <p className="font-medium tabular-nums">{status === "queued" ? "Waiting in the queue" : `Scoring${read}`}</p>
        <p className="text-muted">
          {again
            ? "The run is being scored again. Until then, the figures below stand."
            : "The upload is safely stored, so you may leave this page."}
        </p>
      </div>
    </div>
  );
}
