import { KeyQuery } from "@/lib/api/keys";
import { requireAdmin } from "@/lib/auth/access";
import { bodyOf, queryOf, route } from "@/lib/http/route";
import { receiveKey, recordKey } from "@/lib/work/add-key";

export const POST = route<{ benchmark: string }>(async ({ request, viewer, params }) => {
  const admin = requireAdmin(viewer);
  const { filename, hidden } = queryOf(KeyQuery, request);
  const reply = await receiveKey(params.benchmark, { name: filename, body: bodyOf(request), hidden });
  return Response.json(await recordKey(admin, reply), { status: reply.isNew ? 201 : 200 });
});
