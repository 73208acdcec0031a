// These are on nearly every page. As client components they travel as a list, and not as markup a second time.
"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "./link";

export type Tab = { href: string; label: ReactNode; current: boolean };

/** On a phone this many wrap, so that the current one is in sight. More would fill the screen, and scroll sideways. */
const MOST_WRAPPED = 10;

/** Tabs are links, so each has an address and Back works. */
export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  return (
    <nav
      aria-label={label}
      className={clsx(
        "flex gap-x-4 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] sm:gap-x-5",
        tabs.length <= MOST_WRAPPED && "flex-wrap",
      )}
    >
      {tabs.map(({ href, label, current }) => (
        <Link
          key={href}
          href={href}
          aria-current={current ? "page" : undefined}
          className={clsx(
            "flex items-center gap-1.5 whitespace-nowrap border-b-2 py-2 font-medium -outline-offset-2",
            current ? "border-accent" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

/** A small choice among a few views of the same thing. */
export function Switch({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  return (
    <nav aria-label={label} className="inline-flex max-w-full flex-wrap rounded-md bg-sunken p-0.5">
      {tabs.map(({ href, label, current }) => (
        <Link
          key={href}
          href={href}
          scroll={false}
          aria-current={current ? "true" : undefined}
          className={clsx(
            "whitespace-nowrap rounded px-2.5 py-1 font-medium",
            current ? "bg-surface shadow-xs" : "text-muted hover:text-ink",
          )}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
