"use client";

import NextLink from "next/link";
import { type ComponentProps, type ReactNode, useState } from "react";

/** Fetches its page once a pointer or the focus reaches it. Only for pages that do not change by themselves. */
export function EagerLink(props: ComponentProps<typeof NextLink>): ReactNode {
  const [wanted, setWanted] = useState(false);
  const want = (): void => setWanted(true);
  return <NextLink prefetch={wanted} onPointerEnter={want} onFocus={want} {...props} />;
}
