import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Caller, request } from "./community";
import type { Site } from "./site";

type BuiltAction = { exportedName?: string; workers: Record<string, { exportedName?: string }> };

/** Every server action in the built site, by name, with its id and a page that holds it. */
export function serverActions() {
  const manifest = resolve(import.meta.dirname, "../../.next/server/server-reference-manifest.json");
  const built: Record<string, BuiltAction> = JSON.parse(readFileSync(manifest, "utf8")).node;
  const found = Object.entries(built).map(([id, action]) => {
    const [worker = ""] = Object.keys(action.workers);
    const page = worker.replace(/^app|\/page$/g, "").replace(/\[\w+\]/g, "x") || "/";
    return [action.exportedName ?? action.workers[worker]?.exportedName, { id, page }] as const;
  });
  return new Map(found);
}

/** Calls an action as React does, and returns its refusal. That is null if it went through. */
export async function callAction(site: Site, caller: Caller, name: string, fields: object, headers = {}) {
  const action = serverActions().get(name);
  if (!action) throw new Error(`The site has no action ${name}.`);
  const { id, page } = action;
  const body = new FormData();
  for (const [field, value] of Object.entries(fields)) body.append(`_1_${field}`, value);
  body.append("0", '[{},"$K1"]');
  const reply = await request(site, caller, page, { method: "POST", body, headers: { "next-action": id, ...headers } });
  const text = await reply.text();
  if (reply.status >= 500) return "a fault";
  return reply.headers.has("x-action-redirect")
    ? null
    : (text.match(/^\w+:\{"error":"(.*)"(,"signedOut":true)?\}$/m)?.[1] ?? null);
}
