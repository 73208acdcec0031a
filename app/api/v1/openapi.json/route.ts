import { openApiDocument } from "@/lib/api/openapi";
import { route } from "@/lib/http/route";
import { siteUrl } from "@/lib/store/environment";

let document: object | undefined;

export const GET = route(async () => {
  document ??= openApiDocument(siteUrl());
  return Response.json(document);
});
