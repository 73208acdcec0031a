import type { ReactNode } from "react";

/** Holds the place of something that is still loading. */
export function Skeleton({ className = "h-64" }: { className?: string }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className={`rounded-lg bg-sunken motion-safe:animate-pulse ${className}`} />
  );
}
