import { UploadQuery } from "@/lib/api/runs";
import { requireMember } from "@/lib/auth/access";
import { bodyOf, queryOf, route } from "@/lib/http/route";
import { acceptUpload } from "@/lib/store/uploads";

export const POST = route(async ({ request, viewer }) => {
  const owner = requireMember(viewer);
  const { filename, publish, ...declared } = queryOf(UploadQuery, request);
  const id = await acceptUpload({ ownerId: owner.id, filename, body: bodyOf(request), declared, publish });
  return Response.json({ id }, { status: 202, headers: { location: `/api/v1/runs/${id}` } });
});
