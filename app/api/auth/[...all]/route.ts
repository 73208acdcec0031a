import { auth } from "@/lib/site/auth/auth";
import { isOpenEndpoint } from "@/lib/site/auth/endpoints";
import { requireSmallBody, route } from "@/lib/site/http/route";
import { Refusal } from "@/lib/site/store/refusal";

export const GET = route(async ({ request }) => {
  if (!isOpenEndpoint(request)) throw new Refusal("not-found", "There is no such route.");
  requireSmallBody(request);
  return auth().handler(request);
});
export const POST = GET;
