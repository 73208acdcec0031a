import { auth } from "@/lib/auth/auth";
import { isOpenEndpoint } from "@/lib/auth/endpoints";
import { requireSmallBody, route } from "@/lib/http/route";
import { Refusal } from "@/lib/store/refusal";

export const GET = route(async ({ request }) => {
  if (!isOpenEndpoint(request)) throw new Refusal("not-found", "There is no such route.");
  requireSmallBody(request);
  return auth().handler(request);
});
export const POST = GET;
