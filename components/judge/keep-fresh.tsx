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
    const timer = setInterval(() => startTransition(() => router.refresh()), PAUSE_MS);
    return () => clearInterval(timer);
  }, [pending, router]);
  return null;
}
