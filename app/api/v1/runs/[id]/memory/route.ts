import { MemoryQuery } from "@/lib/site/api/runs";
import { addRunMemory, removeRunMemory } from "@/lib/site/commands/run-memory";
import { bodyOf, queryOf, route } from "@/lib/site/http/route";

export const POST = route<{ id: string }>(async ({ request, viewer, params: { id } }) => {
  await addRunMemory(viewer, id, { ...queryOf(MemoryQuery, request), body: bodyOf(request) });
  return Response.json({ id }, { status: 202, headers: { location: `/api/v1/runs/${id}` } });
});

export const DELETE = route<{ id: string }>(async ({ viewer, params }) => {
  await removeRunMemory(viewer, params.id);
  return new Response(null, { status: 204 });
});
