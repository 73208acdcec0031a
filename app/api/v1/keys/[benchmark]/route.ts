import { KeyQuery } from "@/lib/site/api/keys";
import { requireAdmin } from "@/lib/site/auth/access";
import { receiveKey, recordKey } from "@/lib/site/commands/add-key";
import { bodyOf, queryOf, route } from "@/lib/site/http/route";

export const POST = route<{ benchmark: string }>(async ({ request, viewer, params }) => {
  const admin = requireAdmin(viewer);
  const { filename, ...choices } = queryOf(KeyQuery, request);
  const reply = await receiveKey(params.benchmark, { ...choices, name: filename, body: bodyOf(request) });
  return Response.json(await recordKey(admin, reply), { status: reply.isNew ? 201 : 200 });
});
