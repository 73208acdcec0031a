import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { z } from "zod";
import { isAdmin, type Member, VISITOR, type Viewer } from "@/lib/site/auth/access";
import { viewerOf } from "@/lib/site/auth/viewer";
import { Refusal } from "@/lib/site/store/refusal";

export type SearchParams = Record<string, string | string[] | undefined>;
export type PageProps<Params = object> = { params: Promise<Params>; searchParams: Promise<SearchParams> };

/** The viewer of this page or action, looked up once however many components ask. */
export const currentViewer: () => Promise<Viewer> = cache(async () =>
  viewerOf(await headers()).catch((error: unknown) => {
    if (error instanceof Refusal) return VISITOR;
    throw error;
  }),
);

/** Sends a visitor to sign in, and back to `path` afterwards. */
export async function signedIn(path: string): Promise<Viewer & { user: Member }> {
  const viewer = await currentViewer();
  if (!viewer.user) redirect(`/sign-in?next=${encodeURIComponent(path)}`);
  return { ...viewer, user: viewer.user };
}

export async function signedInAdmin(path: string): Promise<Viewer & { user: Member }> {
  const viewer = await signedIn(path);
  if (!isAdmin(viewer)) notFound();
  return viewer;
}

/** A page's view state. A parameter that is empty or makes no sense falls back to its default, so an old link still opens. */
export function viewState<Schema extends z.ZodObject>(schema: Schema, given: SearchParams): z.output<Schema> {
  const filled = Object.entries(given).filter(([, value]) => value !== "");
  const faulty = schema.safeParse(Object.fromEntries(filled)).error?.issues.map(({ path }) => path[0]) ?? [];
  return schema.parse(Object.fromEntries(filled.filter(([name]) => !faulty.includes(name))));
}
