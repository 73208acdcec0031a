import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** A table holds hundreds of links, and prefetching each would have the server render pages that nobody opens. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}

type OptionalProps = Omit<ComponentProps<typeof NextLink>, "href"> & { href: string | undefined; plain?: string };

/** A link where there is somewhere to go. In a saved report there is not, and it is then text with the classes `plain`. */
export function OptionalLink({ href, plain, ...link }: OptionalProps): ReactNode {
  return href ? <Link href={href} {...link} /> : <span className={plain}>{link.children}</span>;
}
