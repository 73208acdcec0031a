"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

export function NavLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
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
