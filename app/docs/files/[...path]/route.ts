import { route } from "@/lib/site/http/route";
import { fileLinkedFromManual } from "@/lib/site/queries/manual";
import { Refusal } from "@/lib/site/store/refusal";

export const GET = route<{ path: string[] }>(async ({ params }) => {
  const path = params.path.join("/");
  const bytes = fileLinkedFromManual(path);
  if (bytes === null) throw new Refusal("not-found", "The manual links to no such file.");
  const type = path.endsWith(".webp") ? "image/webp" : "text/plain; charset=utf-8";
  return new Response(bytes, { headers: { "content-type": type } });
});
