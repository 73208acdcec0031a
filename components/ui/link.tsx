import type { ComponentProps, ReactNode } from "react";

/** With `scroll={false}`, the next page opens as far down as this one is. */
type Props = ComponentProps<"a"> & { href: string; scroll?: boolean };

/**
 * A link to a page of the site, which `FollowLinks` opens without a reload. A table holds hundreds of them, and each of
 * Next's would be a component with its own state, to render on the server and again in the browser.
 */
export function Link({ scroll = true, ...anchor }: Props): ReactNode {
  return <a data-page={scroll ? "" : "here"} {...anchor} />;
}

type OptionalProps = Omit<Props, "href"> & { href: string | undefined; plain?: string };

/** A link where there is somewhere to go. In a saved report there is not, and it is then text with the classes `plain`. */
export function OptionalLink({ href, plain, ...link }: OptionalProps): ReactNode {
  return href ? <Link href={href} {...link} /> : <span className={plain}>{link.children}</span>;
}
