"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

const PAUSE_MS = 1000;

/** Reloads the page's content for as long as it is on the page, and never while the last reload is under way. */
export function KeepFresh(): null {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  useEffect(() => {
    if (pending) return;
    const stopped = new AbortController();
    const timer = setInterval(async () => {
      // If a reload fails, Next leaves the page for the browser's own error, and whatever was typed is lost.
      const health = await fetch("/api/v1/health", { signal: stopped.signal }).catch(() => null);
      if (health?.ok && !stopped.signal.aborted) startTransition(() => router.refresh());
    }, PAUSE_MS);
    return () => {
      stopped.abort();
      clearInterval(timer);
    };
  }, [pending, router]);
  return null;
}
