import type { IncomingMessage, ServerResponse } from "node:http";

/** The API's routes set their own headers, and built scripts need none. */
const NO_PAGE = /^\/(api\/v1|api\/auth\/|_next\/static\/)/;

/** What a page's own scripts carry, and its content security policy asks for. Each reply needs a new one. */
export const newNonce = (): string => btoa(crypto.randomUUID());

/** A request's path as Next will read it, with any dots resolved. Empty if it is no address. */
export const pathOf = ({ url = "" }: IncomingMessage): string => URL.parse(url, "http://site")?.pathname ?? "";

/** Style attributes place the marks of charts and tables. They can run nothing, and load nothing from elsewhere. */
const policyWith = (nonce: string): string =>
  [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    `style-src 'self' 'nonce-${nonce}'`,
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");

/** Gives a page its security headers. Next's own place for this, `proxy.ts`, would build a second request for every page. */
export function setPageHeaders(request: IncomingMessage, response: ServerResponse): void {
  if (NO_PAGE.test(pathOf(request))) return;
  const policy = policyWith(newNonce());
  // Next takes the nonce for its own scripts from the request's copy of the policy.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
  response.setHeader("cross-origin-opener-policy", "same-origin");
  response.setHeader("permissions-policy", "camera=(), microphone=(), geolocation=()");
  if (process.env.MEMBOARD_URL?.startsWith("https:"))
    response.setHeader("strict-transport-security", "max-age=31536000");
}
