import { type NextRequest, NextResponse } from "next/server";
import { newNonce } from "@/lib/site/auth/nonce";

/** Next cuts off at 10 MB any body that passes through here, so the API stays out. Its routes set their own headers. */
export const config = { matcher: "/((?!api/v1|api/auth/|_next/static/).*)" };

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

export function proxy(request: NextRequest): NextResponse {
  const policy = policyWith(newNonce());
  // Next takes the nonce for its own scripts from the request's copy of the policy.
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  return NextResponse.next({
    request: { headers },
    headers: {
      "content-security-policy": policy,
      "x-content-type-options": "nosniff",
      "referrer-policy": "same-origin",
      "cross-origin-opener-policy": "same-origin",
      "permissions-policy": "camera=(), microphone=(), geolocation=()",
      ...(process.env.MEMBOARD_URL?.startsWith("https:") && { "strict-transport-security": "max-age=31536000" }),
    },
  });
}
