import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** A table holds hundreds of links, and prefetching each would have the server render pages that nobody opens. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
