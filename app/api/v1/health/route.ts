import { route } from "@/lib/site/http/route";
import { queueDepth } from "@/lib/site/queries/queue";

export const GET = route(async () => Response.json({ status: "ok", queued: await queueDepth() }));
