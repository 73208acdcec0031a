import type { IncomingMessage, ServerResponse } from "node:http";

export type RouteHandler = (request: Request, context: { params: Promise<object> }) => Promise<Response>;

/** Answers a GET of Node's with a handler that speaks in `Request` and `Response`. A long reply is made as it is taken. */
export async function answerWith(
  handler: RouteHandler,
  { url, headers }: IncomingMessage,
  response: ServerResponse,
  params: object,
): Promise<void> {
  const given = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
  const reply = await handler(new Request(`http://site${url}`, { headers: given }), {
    params: Promise.resolve(params),
  });
  response.statusCode = reply.status;
  for (const [name, value] of reply.headers) response.appendHeader(name, value);
  const reader = reply.body?.getReader();
  let resume = (): void => {};
  // `compression` takes over a listener for "drain" and cannot remove it, so one serves for every pause.
  for (const event of ["drain", "close"]) response.on(event, () => resume());
  while (reader && !response.destroyed) {
    const { done, value } = await reader.read();
    if (done) return void response.end();
    if (!response.write(value) && !response.destroyed) await new Promise<void>((resolve) => (resume = resolve));
  }
  await reader?.cancel();
  response.end();
}
