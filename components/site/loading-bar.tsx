"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { type ReactNode, useEffect } from "react";

/** The old page stays readable under it. A page of its own for loading would send 200 before a 404 was known. */
export function LoadingBar(): ReactNode {
  const [pathname, search] = [usePathname(), useSearchParams()];
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new address is the sign that the page has arrived
  useEffect(() => document.documentElement.removeAttribute("data-loading"), [pathname, search]);
  return <div role="progressbar" aria-label="Loading the page" className="loading-bar" />;
}
