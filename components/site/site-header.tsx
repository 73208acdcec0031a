"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

function NavLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const current = `${usePathname()}/`.startsWith(`${href}/`);
  return (
    <Link
      href={href}
      aria-current={current ? "true" : undefined}
      className="py-2.5 font-medium text-muted hover:text-ink aria-[current]:text-ink"
    >
      {children}
    </Link>
  );
}

export function SiteHeader({ isSignedIn, isAdmin }: { isSignedIn: boolean; isAdmin: boolean }): ReactNode {
  return (
    <header className="border-b bg-surface">
      <div className="mx-auto flex max-w-[90rem] flex-wrap items-center gap-x-6 px-4 sm:px-6">
        <Link href="/" className="flex h-12 items-center gap-2 font-semibold text-base tracking-tight">
          <svg
            aria-hidden="true"
            viewBox="0 0 20 20"
            className="size-5 text-accent"
            fill="currentColor"
            stroke="currentColor"
            strokeLinecap="round"
          >
            <path d="M8 4h10M5 10h10M2 16h10" strokeWidth="2" opacity="0.4" />
            <path d="M13 4h0M10 10h0M7 16h0" strokeWidth="5" />
          </svg>
          Memboard
        </Link>
        <nav
          aria-label="Site"
          className="flex gap-5 max-md:order-last max-md:w-full max-sm:justify-between max-sm:gap-2"
        >
          <NavLink href="/boards">Boards</NavLink>
          <NavLink href="/abilities">Abilities</NavLink>
          <NavLink href="/runs">Runs</NavLink>
          <NavLink href="/experiments">Experiments</NavLink>
          <NavLink href="/submit">Submit</NavLink>
        </nav>
        <nav aria-label="Account" className="ml-auto flex gap-5 max-sm:gap-3">
          <NavLink href="/docs">Manual</NavLink>
          {isAdmin && <NavLink href="/admin">Admin</NavLink>}
          {isSignedIn ? <NavLink href="/account">Account</NavLink> : <NavLink href="/sign-in">Sign in</NavLink>}
        </nav>
      </div>
    </header>
  );
}
