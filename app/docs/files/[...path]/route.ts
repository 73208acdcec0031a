import { route } from "@/lib/site/http/route";
import { fileLinkedFromManual } from "@/lib/site/queries/manual";
import { Refusal } from "@/lib/site/store/refusal";

export const GET = route<{ path: string[] }>(async ({ params }) => {
  const text = fileLinkedFromManual(params.path.join("/"));
  if (text === null) throw new Refusal("not-found", "The manual links to no such file.");
  return new Response(text, { headers: { "content-type": "text/plain; charset=utf-8" } });
});
