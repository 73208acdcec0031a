import { z } from "zod";

/** What an endpoint said in place of a reply. `body` is all of it, for the codes and details beside the message. */
export type Complaint = { status: number; message: string; body: string; waitMs: number | null };

const Message = z.object({ message: z.string() }).transform(({ message }) => message);
const Envelope = z.union([
  z.object({ error: z.union([Message, z.string()]) }).transform(({ error }) => error),
  z.object({ detail: z.string() }).transform(({ detail }) => detail),
  Message,
]);
/** Gemini wraps its errors in an array. */
const ErrorBody = z.union([Envelope, z.tuple([Envelope], z.unknown()).transform(([first]) => first)]);

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

type Header = (name: string) => string | null;

/** OpenAI and Anthropic say how long to wait in a header, and Gemini only in its message or details. */
function waitOf(header: Header, body: string): number | null {
  const after = header("retry-after") ?? "";
  const said = body.match(/(?:retry in |try again in |"retryDelay":\s*")(?:(\d+)m(?!s))?([\d.]+)(ms|s)/i);
  const waits = [
    Number.parseFloat(header("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    said ? Number(said[1] ?? 0) * 60_000 + Number(said[2]) * (said[3] === "ms" ? 1 : 1000) : Number.NaN,
  ];
  return waits.find(Number.isFinite) ?? null;
}

export function complaintOf(status: number, body: string, header: Header): Complaint {
  const message = ErrorBody.safeParse(parseJson(body)).data ?? body.replace(/\s+/g, " ").trim();
  return { status, message, body, waitMs: waitOf(header, body) };
}

export const inWords = ({ status, message }: Complaint): string =>
  `the endpoint answered "${`${status} ${message}`.trim().slice(0, 400)}".`;

const TOO_LARGE =
  /context[ _](length|size|window)|maximum (model|context) length|too long|input token count|request too large/i;
const FILTERED = /content[_ ](filter|policy|management)|usage polic|invalid_prompt/i;
const QUOTA_USED_UP = /insufficient_quota|PerDay/;

/** `unclear` may concern one prompt or all: providers answer 400 to a bad prompt and to a bad key alike. */
type Meaning = "too-large" | "rejected" | "refused" | "rate-limit" | "server-fault" | "unclear";

export function meaningOf({ status, body }: Complaint): Meaning {
  // A prompt that is larger than a whole minute's allowance gets a 429 that never clears.
  if (status === 429 && /request too large/i.test(body)) return "too-large";
  if (status === 429) return QUOTA_USED_UP.test(body) ? "refused" : "rate-limit";
  if (status === 401 || status === 402 || status === 404) return "refused";
  if (status >= 500 || status === 408 || status === 409) return "server-fault";
  if (status === 413 || TOO_LARGE.test(body)) return "too-large";
  return FILTERED.test(body) ? "rejected" : "unclear";
}
