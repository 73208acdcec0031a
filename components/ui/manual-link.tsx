"use client";

import { type ReactNode, use } from "react";
import { IsSaved } from "./is-saved";

/** A saved report is read with no site behind it, so it has no such link. */
export function ManualLink({ href }: { href: string }): ReactNode {
  if (use(IsSaved)) return null;
  return (
    <a href={href} className="link mt-1 block w-fit">
      More in the manual
    </a>
  );
}
