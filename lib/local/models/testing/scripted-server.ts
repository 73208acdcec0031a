import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export type Call = { said: string; body: Record<string, unknown>; authorization?: string };
/** Answers one call, given how many with the same last message came before it. */
export type Script = (response: ServerResponse, call: Call, earlier: number) => unknown;

export function send(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1" }).end(JSON.stringify(body));
}

export function complete(response: ServerResponse, content: string, choice = {}) {
  send(response, 200, { choices: [{ message: { content }, finish_reason: "stop", ...choice }] });
}

/** Starts a body and never ends it. */
export function stall(response: ServerResponse, then?: () => void) {
  response.writeHead(200, { "content-type": "application/json" }).write('{"choices": [', then);
}

/** A chat endpoint on this machine that lasts for one test. */
export async function scriptedServer(script: Script) {
  const calls: Call[] = [];
  const load = { now: 0, most: 0 };
  const server = createServer(async (request, response) => {
    load.most = Math.max(load.most, ++load.now);
    response.on("close", () => load.now--);
    const body = (await json(request)) as { messages: { content: string }[] };
    const call = { said: body.messages.at(-1)?.content ?? "", body, authorization: request.headers.authorization };
    const earlier = calls.filter(({ said }) => said === call.said).length;
    calls.push(call);
    script(response, call, earlier);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, calls, load };
}
