import { NextResponse } from "next/server";
import { paths } from "@/components/ui/paths";
import { SHARES_COOKIE, withShare } from "@/lib/site/auth/shares";
import { route } from "@/lib/site/http/route";
import { sharedRunId } from "@/lib/site/queries/run";
import { siteUrl } from "@/lib/site/store/environment";

const KEPT_SECONDS = 90 * 86_400;

export const GET = route(async ({ request }) => {
  const token = new URL(request.url).searchParams.get("token")?.match(/^[\w-]+$/)?.[0] ?? "";
  const id = await sharedRunId(token);
  const reply = new NextResponse(null, { status: 303, headers: { location: id ? paths.run(id) : "/share/revoked" } });
  const secure = siteUrl().startsWith("https:");
  const options = { httpOnly: true, sameSite: "lax", secure, maxAge: KEPT_SECONDS } as const;
  if (id) reply.cookies.set(SHARES_COOKIE, withShare(request.headers, token), options);
  return reply;
});
