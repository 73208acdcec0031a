import { problem, route } from "@/lib/site/http/route";

export const GET = route(async () => problem(404, "There is no such route. The page /api lists them all."));
export { GET as POST, GET as PUT, GET as PATCH, GET as DELETE };
