import { openApiDocument } from "@/lib/site/api/openapi";
import { route } from "@/lib/site/http/route";
import { siteUrl } from "@/lib/site/store/environment";

let document: object | undefined;

export const GET = route(async () => {
  document ??= openApiDocument(siteUrl());
  return Response.json(document);
});
