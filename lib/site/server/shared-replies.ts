import type { IncomingMessage, OutgoingHttpHeaders, RequestListener } from "node:http";
import { inject } from "light-my-request";
import { LRUCache } from "lru-cache";
import { catalogRevision } from "@/lib/site/store/revision";
import { compressing } from "./compress";
import { newNonce } from "./page-headers";

/** Replies that are small, come in one piece and follow from the catalog alone. */
const SHAREABLE = [
  /^\/$/,
  /^\/(boards|abilities)(\/|$)/,
  /^\/runs\/\w+(\/failures|\/tasks(\/[^/]+)?)?$/,
  /^\/api\/v1\/(boards\/|runs\/\w+(\/tasks)?$)/,
];

/** A shared reply is made from these headers alone, so that no visitor can shape another's. */
const CHOOSING_HEADERS = /^(host|x-forwarded-(host|proto)|rsc|next-url|next-router-.*)$/;

type Asked = { url: string; headers: Record<string, string> };
/** `body` has a character for each byte. */
type Reply = { headers: OutgoingHttpHeaders; body: string };

function askedByVisitor({ method, url = "", headers }: IncomingMessage): Asked | null {
  if (method !== "GET" || "cookie" in headers || "authorization" in headers) return null;
  const [path = ""] = url.split("?");
  if (!SHAREABLE.some((pattern) => pattern.test(path))) return null;
  // With "..", a path that starts like a board's could end at a download, which would be held in memory whole.
  if (new URL(path, "http://site").pathname !== path) return null;
  const choosing = Object.keys(headers).filter((name) => CHOOSING_HEADERS.test(name));
  return { url, headers: Object.fromEntries(choosing.sort().map((name) => [name, String(headers[name])])) };
}

async function render(site: RequestListener, asked: Asked): Promise<Reply | undefined> {
  const { statusCode, headers, rawPayload } = await inject(site, asked);
  if (statusCode !== 200 || "set-cookie" in headers) return undefined;
  const { connection: _connection, date: _date, "transfer-encoding": _chunked, ...kept } = headers;
  return { headers: kept, body: rawPayload.toString("latin1") };
}

function withNewNonce({ headers, body }: Reply): Reply {
  const old = String(headers["content-security-policy"]).match(/'nonce-([^']+)'/)?.[1];
  if (!old) return { headers, body };
  const nonce = newNonce();
  return { headers: JSON.parse(JSON.stringify(headers).replaceAll(old, nonce)), body: body.replaceAll(old, nonce) };
}

/**
 * Lets signed-out visitors who ask the same share one rendering, for as long as nothing is written to the catalog.
 * That is checked on every request, so a run that has just been withdrawn is gone at once, on every machine.
 */
export function sharingReplies(site: RequestListener, afresh = site): RequestListener {
  const askedBefore = new LRUCache<string, true>({ maxSize: 2 ** 20, sizeCalculation: (_, name) => name.length });
  const replies = new LRUCache<string, Reply, Asked>({
    maxSize: 2 ** 24,
    sizeCalculation: ({ body }, name) => body.length + name.length,
    // Next reports a passing fault inside a navigation's reply, with a status of 200.
    ttl: 5000,
    fetchMethod: (_name, _stale, { context }) => render(site, context),
  });

  /** Most tasks are opened once, so only a repeated request pays for the keeping. */
  async function sharedReply(asked: Asked): Promise<Reply | undefined> {
    const name = JSON.stringify(asked);
    if (askedBefore.get(name)) return replies.fetch(`${await catalogRevision()} ${name}`, { context: asked });
    askedBefore.set(name, true);
    return undefined;
  }

  return async (request, response) => {
    const asked = askedByVisitor(request);
    // Whatever went wrong, the site meets it again and answers in its own words.
    const shared = asked && (await sharedReply(asked).catch(() => undefined));
    if (!shared) return afresh(request, response);
    const { headers, body } = withNewNonce(shared);
    for (const [name, value] of Object.entries(headers)) if (value !== undefined) response.setHeader(name, value);
    compressing(() => response.end(Buffer.from(body, "latin1")))(request, response);
  };
}
