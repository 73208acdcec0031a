import { auth } from "@/lib/auth/auth";

export const GET = (request: Request): Promise<Response> => auth().handler(request);
export const POST = GET;
