import { route } from "@/lib/http/route";
import { queueDepth } from "@/lib/store/queue";

export const GET = route(async () => Response.json({ status: "ok", queued: await queueDepth() }));
