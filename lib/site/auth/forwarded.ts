import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { parseAt } from "@/lib/core/bundle";
import { environment } from "@/lib/site/store/environment";
import { CLIENT_HEADER } from "./headers";

const Proxies = z.object({ MEMBOARD_PROXIES: z.coerce.number().int().min(0).optional() });

/** The server speaks no TLS and loopback is not public, so a public address with either has a proxy before it. */
function proxyCount(): number {
  const { MEMBOARD_URL, HOST } = environment();
  const given = { MEMBOARD_PROXIES: process.env.MEMBOARD_PROXIES || undefined };
  const isProxied = MEMBOARD_URL && (MEMBOARD_URL.startsWith("https:") || /^(127\.|::1$|localhost$)/.test(HOST));
  return parseAt(Proxies, given, { file: "the environment" }).MEMBOARD_PROXIES ?? (isProxied ? 1 : 0);
}

/** A listener that settles who a request came from, and for which host, before anything else reads it. */
export function settleForwarding(): (request: IncomingMessage) => void {
  const proxies = proxyCount();
  const { MEMBOARD_URL } = environment();
  const host = MEMBOARD_URL && new URL(MEMBOARD_URL).host;
  return ({ headers, socket }) => {
    // Each proxy appends the address that it heard from. Anything further left is the client's own word.
    const hops = [...(String(headers["x-forwarded-for"] ?? "").match(/[^\s,]+/g) ?? []), socket.remoteAddress];
    headers[CLIENT_HEADER] = hops.at(-1 - proxies) ?? hops[0];
    // Next compares a form's origin with this, and not every proxy passes the host on.
    headers["x-forwarded-host"] = host ?? headers.host;
  };
}
