import { STATUS_CODES } from "node:http";
import type { z } from "zod";
import { filledFields, InputError, parseAt } from "@/lib/core/bundle";
import type { Viewer } from "@/lib/site/auth/access";
import { trustedOrigins } from "@/lib/site/auth/origins";
import { bearerOf, viewerOf } from "@/lib/site/auth/viewer";
import { OverQuota } from "@/lib/site/store/attempts";
import { log } from "@/lib/site/store/log";
import type { Incoming } from "@/lib/site/store/receive";
import { REFUSAL_STATUS, Refusal } from "@/lib/site/store/refusal";

export type Call<Params> = { request: Request; viewer: Viewer; params: Params };
type Handler<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

/** A reply is data: no browser may run it, and no shared cache may keep it, unless its route says otherwise. */
const SAFE_HEADERS = {
  "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cache-control": "private, no-store",
};

/** Wraps a route: finds its viewer, refuses a write from another site, and turns any error into an RFC 9457 problem. */
export function route<Params = object>(handle: (call: Call<Params>) => Promise<Response>): Handler<Params> {
  const answer: Handler<Params> = async (request, context) => {
    refuseForeignWrite(request);
    return handle({ request, viewer: await viewerOf(request.headers), params: await context.params });
  };
  return async (request, context) => {
    const reply = await answer(request, context).catch((error: unknown) => problemOf(error, request));
    const { headers } = reply;
    for (const [name, value] of Object.entries(SAFE_HEADERS)) if (!headers.has(name)) headers.set(name, value);
    return reply;
  };
}

function problemOf(error: unknown, request: Request): Response {
  if (error instanceof Refusal) {
    const reply = problem(REFUSAL_STATUS[error.kind], error.message);
    if (error instanceof OverQuota && error.retryAt) reply.headers.set("retry-after", error.retryAt.toUTCString());
    return reply;
  }
  if (error instanceof InputError) return problem(400, error.message);
  if (!request.signal.aborted) log("error", "a route broke", { err: error });
  return problem(500, "The server met a fault of its own. Try again, or tell the site's admin.");
}

export function problem(status: number, detail: string): Response {
  const headers = {
    "content-type": "application/problem+json",
    ...(status === 401 && { "www-authenticate": "Bearer" }),
  };
  return Response.json({ type: "about:blank", title: STATUS_CODES[status], status, detail }, { status, headers });
}

/** A browser sends cookies by itself, so a write that relies on one must come from our own pages. */
function refuseForeignWrite({ method, headers }: Request): void {
  if (method === "GET" || method === "HEAD" || !headers.has("cookie") || bearerOf(headers)) return;
  if (!trustedOrigins().includes(headers.get("origin") ?? "")) {
    throw new Refusal(
      "forbidden",
      "This request came from another site. If this is the site's own address, set MEMBOARD_URL to it.",
    );
  }
}

/** An empty parameter counts as absent, as a form sends one for each field left blank. */
export function queryOf<Schema extends z.ZodType>(schema: Schema, request: Request): z.output<Schema> {
  return parseAt(schema, filledFields(new URL(request.url).searchParams), { file: "the query string" });
}

export function bodyOf({ body, headers }: Request): Incoming {
  if (headers.get("content-type")?.startsWith("multipart/")) {
    throw new Refusal("invalid", "Send the file itself as the body, not a form: `curl --data-binary @FILE`.");
  }
  const length = headers.get("content-length");
  return { bytes: body ?? [], length: length === null ? undefined : Number(length) };
}

const SMALL_BODY_KB = 64;

/** For a body that is read whole. */
export function requireSmallBody({ headers }: Request): void {
  if (headers.has("transfer-encoding") || Number(headers.get("content-length")) > SMALL_BODY_KB * 1024)
    throw new Refusal("too-large", `This body needs a Content-Length, of ${SMALL_BODY_KB} KB at most.`);
}

export async function jsonOf<Schema extends z.ZodType>(schema: Schema, request: Request): Promise<z.output<Schema>> {
  requireSmallBody(request);
  const body: unknown = await request.json().catch(() => {
    throw new Refusal("invalid", "The body is not JSON.");
  });
  return parseAt(schema, body, { file: "the body" });
}
